"""Opening the app. Nothing else on the command line imports Textual."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pike_tui.common.errors import PikeError

if TYPE_CHECKING:
    from pike_tui.league.model import League
    from pike_tui.services.user_data import UserData


def open_app(folder: Path | None) -> int:
    from pike_tui.services.user_data import UserData

    return _run(UserData(folder))


def open_demo(folder: Path | None = None) -> int:
    """Of the player's own `folder`, only the keys are read."""
    from pike_tui.services.demo import demo
    from pike_tui.services.user_data import UserData

    with demo() as (user_data, league):
        return _run(user_data, league, UserData(folder).keys_file)


def _run(user_data: "UserData", league: "League | None" = None, keys_file: Path | None = None) -> int:
    if not (sys.stdin and sys.stdin.isatty()):
        raise PikeError("The app needs a terminal. pike --help lists the commands that do not")
    from pike_tui.ui.app import PikeApp
    from pike_tui.ui.keyboard import read_keys_alike
    from pike_tui.ui.signals import closing_on_signals

    read_keys_alike()
    app = PikeApp(user_data, league=league, keys_file=keys_file)
    with closing_on_signals(app):
        app.run()
    return app.return_code or 0
