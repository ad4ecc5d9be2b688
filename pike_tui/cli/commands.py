"""Every command. Each imports what it needs when it runs, so the others start quickly."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

import typer

from pike_tui.cli import doctor, keys, leagues, odds, play, report, rules, screens, season, share, site, teams
from pike_tui.ui import games
from pike_tui.ui.command_line.options import DataDir, chosen_folder, group

app = group("A table companion for tabletop mech arena games. With no command, it opens the app.")


def demo(context: typer.Context, data_dir: DataDir = None) -> None:
    """Open a sample league. Your own data is left alone."""
    raise typer.Exit(screens.open_demo(chosen_folder(context, data_dir)))


_commands: list[tuple[str, Callable[..., None]]] = [
    ("demo", demo),
    ("play", play.play),
    ("odds", odds.odds),
    ("share", share.share),
    ("fixtures", season.fixtures),
    ("result", season.result),
    ("standings", season.standings),
    ("report", report.report),
    ("site", site.site),
    ("pilots", season.pilots),
    ("doctor", doctor.doctor),
    ("keys", keys.keys),
    ("league", leagues.app),
    ("team", teams.app),
    ("rules", rules.app),
]
# The games are found by their folders, since the catalogue would load all their rules just to print the help.
for folder in (found.name for found in iter_modules(games.__path__) if found.ispkg):
    for own in import_module(f"{games.__name__}.{folder}.commands").COMMANDS:
        _commands.insert([name for name, _ in _commands].index(own.after) + 1, (own.name, own.run))
for name, run in _commands:
    if isinstance(run, typer.Typer):
        app.add_typer(run, name=name)
    else:
        app.command(name)(run)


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
