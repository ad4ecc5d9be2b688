"""Every command. Each imports what it needs when it runs, so the others start quickly."""

from typing import Annotated

import typer

from pike_tui.cli import cards, doctor, leagues, maps, odds, play, report, rules, screens, season, simulate, teams
from pike_tui.cli.options import DataDir, chosen_folder, group

app = group("A table companion for tabletop mech arena games. With no command, it opens the app.")


@app.command()
def demo(data_dir: DataDir = None) -> None:
    """Open a sample league. Your own data is left alone."""
    raise typer.Exit(screens.open_demo())


app.command()(play.play)
app.command("map")(maps.arena)
app.command()(odds.odds)
app.add_typer(leagues.app, name="league")
app.add_typer(teams.app, name="team")
app.command()(season.fixtures)
app.command()(season.result)
app.command()(season.standings)
app.command()(report.report)
app.command()(season.pilots)
app.command()(simulate.simulate)
app.add_typer(cards.app, name="cards")
app.add_typer(rules.app, name="rules")
app.command()(doctor.doctor)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pike {version('pike-tui')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def home(
    context: typer.Context,
    data_dir: DataDir = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    folder = chosen_folder(context, data_dir)
    if not context.invoked_subcommand:
        raise typer.Exit(screens.open_app(folder))


def dispatch(words: list[str]) -> int:
    try:
        status = app(words, prog_name="pike", standalone_mode=False)
    except typer.Abort:
        return 130
    return status if isinstance(status, int) else 0
