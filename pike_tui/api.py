"""The Python API. It gives the same plain data as the commands' `--format json`. Every other module is internal."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

from pike_tui.common.errors import PikeError
from pike_tui.league.model import League
from pike_tui.league.seasons import season_numbered
from pike_tui.reports.data import as_records
from pike_tui.reports.league.pilot_figures import pilots_data
from pike_tui.reports.league.season import fixtures_data, standings_data
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData

__all__ = ["PikeError", "fixtures", "pilots", "play", "standings"]

_Folder = str | PathLike[str] | None


def play(script: str) -> dict[str, Any]:
    """The state that a match in notation ends in. Nothing is saved."""
    match = play_script(script.removeprefix("\ufeff")).match
    state: dict[str, Any] = json.loads(json.dumps(match.game.as_json(match.rules, match.state)))
    return state


def standings(league: str, *, season: int | None = None, data_dir: _Folder = None) -> list[dict[str, Any]]:
    """A season's table, best first."""
    found = _find(league, data_dir)
    return as_records(standings_data(found, season_numbered(found, season)))


def fixtures(league: str, *, season: int | None = None, data_dir: _Folder = None) -> list[dict[str, Any]]:
    """A season's fixtures, with their results."""
    found = _find(league, data_dir)
    return as_records(fixtures_data(found, season_numbered(found, season)))


def pilots(league: str, *, season: int | None = None, data_dir: _Folder = None) -> list[dict[str, Any]]:
    """Every pilot's figures for a season."""
    found = _find(league, data_dir)
    return as_records(pilots_data(found, season_numbered(found, season)))


def _find(name: str, data_dir: _Folder) -> League:
    return UserData(Path(data_dir) if data_dir else None).leagues.find(name)
