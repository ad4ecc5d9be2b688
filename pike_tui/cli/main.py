"""The `pike` command. Each command imports what it needs when it runs, so the others start quickly."""

import io
import os
import sys
from typing import Annotated

import typer

from pike_tui.cli import cards, doctor, leagues, maps, odds, play, report, rules, screens, season, simulate, teams
from pike_tui.cli.options import DataDir, chosen_folder, group
from pike_tui.engine.errors import PikeError

app = group("A table companion for tabletop mech arena games. With no command, it opens the app.")
app.command()(screens.demo)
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
        screens.open_app(folder)


def run(words: list[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        status = app(words, prog_name="pike", standalone_mode=False)
        sys.stdout.flush()
    except PikeError as error:
        return _fail(str(error))
    except typer.Abort:
        return 130
    except BrokenPipeError:
        _drop_output()
        return 1
    except OSError as error:
        _drop_output()
        return _fail(f"{error.filename or 'Cannot write the output'}: {error.strerror or error}")
    except Exception as error:
        # Typer's usage errors have no public base class that lasts across its versions.
        if not hasattr(error, "format_message"):
            raise
        command = getattr(getattr(error, "ctx", None), "command_path", "pike")
        _fail(error.format_message())
        print(f"Try: {command} --help", file=sys.stderr)
        return 2
    return status if isinstance(status, int) else 0


def _fail(message: str) -> int:
    from pike_tui.engine.text import printable

    print(f"pike: {printable(message)}", file=sys.stderr)
    return 1


def _drop_output() -> None:
    """Python flushes once more as it exits, and would complain of the same fault."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))
