"""The commands that open the app. Only these import Textual."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from pike_tui.cli.options import DataDir
from pike_tui.engine.errors import PikeError

if TYPE_CHECKING:
    from pike_tui.league.model import League
    from pike_tui.services.desk import Desk


def open_app(folder: Path | None) -> None:
    from pike_tui.services.desk import Desk

    _run(Desk(folder))


def demo(data_dir: DataDir = None) -> None:
    """Open a sample league. Your own data is left alone."""
    from pike_tui.services.demo import demo as sample

    with sample() as (desk, league):
        _run(desk, league)


def _run(desk: "Desk", league: "League | None" = None) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise PikeError("The app needs a terminal. pike --help lists the commands that do not")
    from pike_tui.ui.app import PikeApp

    app = PikeApp(desk, league=league)
    app.run()
    raise typer.Exit(app.return_code or 0)
