from pike_tui.services.scripts import play_script


    assert play_script("\n".join(lines)).match.state.units["A9"].hits == 7
