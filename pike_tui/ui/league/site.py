"""Writing the league's web site from the app."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from pike_tui.common.errors import PikeError
from pike_tui.league.model import League
from pike_tui.services.exchange.exports import usual_folder
from pike_tui.services.printing.site import WrittenSite, folder_name, write_site
from pike_tui.ui.dialogs.files import unwrapped
from pike_tui.ui.dialogs.printing import Printed
from pike_tui.ui.dialogs.questions import Ask
from pike_tui.ui.dialogs.working import with_progress
from pike_tui.ui.page import Page

_TITLE = "Web site"
_PROMPT = "Which folder? A site that is already there is brought up to date, and other files are left alone."


def ask_for_site(page: Page[Any], league: League) -> None:
    user_data = page.pike.user_data

    def ask(folder: Path, prompt: str = _PROMPT) -> None:
        page.ask(Ask(_TITLE, prompt, _folder, str(folder)), write)

    def write(folder: Path) -> None:
        def failed(error: PikeError) -> None:
            ask(folder, f"{error}.")

        job = partial(write_site, user_data, league, folder)
        with_progress(page.app, _TITLE, job, written, failed, may_stop=True)

    def written(site: WrittenSite) -> None:
        with suppress(PikeError):
            user_data.preferences.update(lambda kept: kept.site_folders.update({league.id: str(site.home.parent)}))
        page.app.push_screen(Printed(site.home, ". ".join(site.warnings)))

    last = ""
    with suppress(PikeError):
        last = user_data.preferences.read().site_folders.get(league.id, "")
    ask(usual_folder() / (last or folder_name(league)))


def _folder(typed: str) -> Path:
    if not (text := unwrapped(typed)):
        raise PikeError("Type a name for the folder")
    return usual_folder() / text
