from pike_tui.cli.main import main

main()
