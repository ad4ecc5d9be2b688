"""Teams from a roster file, and a league's rosters for export."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from pike_tui.engine.campaign import Recruit
from pike_tui.engine.errors import PikeError
from pike_tui.engine.text import clean_name, listed, quoted, unknown
from pike_tui.league.careers import Books
from pike_tui.league.model import League, Team
from pike_tui.league.seasons import add_team
from pike_tui.league.teams import same_name
from pike_tui.reports.data import Data, Value
from pike_tui.services.leagues import Leagues
from pike_tui.services.sheets import Row, read_rows

_HEADERS = {
    "team": ("team", "teamname", "nameofteam", "squad", "squadname", "club", "clubname", "side"),
    "pilot": ("pilot", "pilotname", "nameofpilot", "callsign", "name", "fullname", "member", "player", "playername"),
    "style": ("style", "fightingstyle", "pilotstyle", "combatstyle", "stylename", "fenrirstyle", "type", "kind"),
}


@dataclass
class Entry:
    """A team in a roster file. One that is not `new` is in the league already, and is left alone."""

    name: str
    place: str
    recruits: list[Recruit] = field(default_factory=list)
    new: bool = True


def plan_import(league: League, path: Path) -> list[Entry]:
    """What importing would do. It fails wherever the import would, and changes nothing."""
    rows = read_rows(path, _HEADERS)
    try:
        entries = _entries(league, rows)
        for entry in entries:
            _check(league, entry)
    except PikeError as error:
        raise PikeError(f"{path}: {error}") from error
    return entries


def import_rosters(leagues: Leagues, league_id: str, path: Path) -> list[Entry]:
    """All of the file's teams, or none."""
    with leagues.change(league_id) as league:
        entries = plan_import(league, path)
        add_entries(league, entries)
    return entries


def add_entries(league: League, entries: list[Entry]) -> None:
    for entry in entries:
        if entry.new:
            add_team(league, entry.name, entry.recruits)


def rosters_data(league: League) -> Data:
    """Whoever holds each seat now."""
    seats = Books(league).seats
    rows: list[tuple[Value, ...]] = [
        (team.name, team.pilots[pilot].name, team.pilots[pilot].kind)
        for team in league.teams.values()
        if team.shelf != "deleted"
        for pilot in seats[team.id]
    ]
    return Data(tuple(_HEADERS), rows)


def _entries(league: League, rows: list[Row]) -> list[Entry]:
    entries: dict[str, Entry] = {}
    entry, kinds = None, league.campaign.kinds(league.rules)
    for row in rows:
        team, pilot, style = (row.cells[column] for column in _HEADERS)
        try:
            # A blank team is the one above, as under a merged cell.
            if team:
                entry = entries.setdefault(team.casefold(), Entry(clean_name(team, "A team's name"), row.place))
            if not entry:
                raise PikeError("the team is missing")
            if not pilot and not style:
                continue
            if not pilot or not style:
                raise PikeError(f"{quoted(pilot)} has no style" if pilot else "the pilot's name is missing")
            if any(same_name(pilot, other.name) for other in entry.recruits):
                raise PikeError(f"{entry.name} already have a pilot called {quoted(pilot)}")
            entry.recruits.append(Recruit(clean_name(pilot, "A pilot's name"), _style(style, kinds)))
        except PikeError as error:
            raise PikeError(f"{row.place}: {error}") from error
    if not entries:
        raise PikeError("there are no teams in it")
    return list(entries.values())


def _style(typed: str, kinds: dict[str, str]) -> str:
    """A style by its key or its title, singular or plural."""

    def stem(text: str) -> str:
        return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold().removeprefix("the ")).removesuffix(
            "s"
        )

    exact = [key for key in kinds if same_name(key, typed)]
    near = [key for key, title in kinds.items() if stem(typed) in (stem(key), stem(title))]
    if len(exact or near) != 1:
        raise PikeError(unknown("style", typed, kinds))
    return (exact or near)[0]


def _check(league: League, entry: Entry) -> None:
    try:
        league.campaign.check_roster(league.rules, entry.recruits)
    except PikeError as error:
        raise PikeError(f"{entry.place}, {quoted(entry.name)}: {error}") from error
    for team in league.teams.values():
        if team.shelf != "deleted" and same_name(team.name, entry.name):
            entry.new = False
            if team.guest:
                raise PikeError(f"{entry.place}: there is already a guest team called {quoted(team.name)}")
            # The file that founded a team is still the same file after a rookie has come in.
            changes = _differences(team, Books(league).seats[team.id], entry)
            if changes and _differences(team, team.founders, entry):
                raise PikeError(f"{entry.place}: there is already a team called {quoted(team.name)}, but {changes}")


def _differences(team: Team, seats: list[str], entry: Entry) -> str:
    held = {team.pilots[pilot].name.casefold(): team.pilots[pilot] for pilot in seats}
    given = {recruit.name.casefold(): recruit for recruit in entry.recruits}
    found = [
        f"{pilot.name}'s style is {pilot.kind} in the league and {given[name].kind} in the file"
        for name, pilot in held.items()
        if name in given and given[name].kind != pilot.kind
    ]
    if only := [pilot.name for name, pilot in held.items() if name not in given]:
        found.append(f"only the league has {listed(only)}")
    if only := [recruit.name for name, recruit in given.items() if name not in held]:
        found.append(f"only the file has {listed(only)}")
    return "; ".join(found)
