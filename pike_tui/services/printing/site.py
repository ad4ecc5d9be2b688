"""Writing a league's site."""

from pathlib import Path
from typing import NamedTuple

from pike_tui.common.text import counted
from pike_tui.league.model import League
from pike_tui.reports.site.addresses import HOME, is_address
from pike_tui.reports.site.files import site_files
from pike_tui.reports.site.pages import Site
from pike_tui.services.exchange.exports import clipped
from pike_tui.services.printing.printouts import recorded_summary
from pike_tui.services.user_data import UserData
from pike_tui.storage.written_folder import WrittenFolder

_NAME_BYTES = 60


class WrittenSite(NamedTuple):
    home: Path
    said: str
    warnings: list[str]


def folder_name(league: League) -> str:
    """The same every time, so that taking it again updates the site."""
    return f"{clipped(league.name, _NAME_BYTES) or 'league'}-site"


def write_site(user_data: UserData, league: League, path: Path) -> WrittenSite:
    """Every page is made before the folder is touched, so the job may be stopped at any of its steps."""
    folder = WrittenFolder(path, is_address)
    files = site_files(Site(league, lambda result: recorded_summary(user_data, league, result).build()))
    update = folder.update(files)
    pages = counted(sum(name.endswith(".html") for name in files), "page")
    changes = f"{counted(update.written, 'file')} written" if update.written else "nothing new"
    removed = f", {update.removed} removed" if update.removed else ""
    warnings = [f"{name} is no longer part of the site. Someone has changed it, so it stays" for name in update.kept]
    return WrittenSite(path / HOME, f"{pages}: {changes}{removed}", warnings)
