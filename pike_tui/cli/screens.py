"""Opening the app. Nothing else on the command line imports Textual."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pike_tui.engine.errors import PikeError

if TYPE_CHECKING:
    from pike_tui.league.model import League
    from pike_tui.services.desk import Desk


def open_app(folder: Path | None) -> int:
    from pike_tui.services.desk import Desk

    return _run(Desk(folder))


def open_demo() -> int:
    from pike_tui.services.demo import demo

    with demo() as (desk, league):
        return _run(desk, league)


def _run(desk: "Desk", league: "League | None" = None) -> int:
    if not (sys.stdin and sys.stdin.isatty()):
        raise PikeError("The app needs a terminal. pike --help lists the commands that do not")
    from pike_tui.ui.app import PikeApp

    app = PikeApp(desk, league=league)
    app.run()
    return app.return_code or 0
