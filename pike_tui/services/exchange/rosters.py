"""Teams from a roster file, and a league's rosters for export."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.names import find_named, name_key, same_name
from pike_tui.common.text import NAME_LIMIT, clean_name, counted, listed, quoted, unknown
from pike_tui.engine.notation.lines import read_line, word
from pike_tui.games.campaign import Recruit
from pike_tui.games.catalogue import game_called
from pike_tui.league.model import League, Team
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import team_called, undeleted_teams
from pike_tui.league.seasons import add_team
from pike_tui.reports.data import Data
from pike_tui.services.cards import Library
from pike_tui.services.exchange.spreadsheets import SpreadsheetRow, read_rows
from pike_tui.services.league.leagues import Leagues
from pike_tui.storage.files import data_folder

MOST_MEMBERS = 1_000

_HEADERS = {
    "team": ("team", "teamname", "nameofteam", "squad", "squadname", "club", "clubname", "side"),
    "pilot": ("pilot", "pilotname", "nameofpilot", "callsign", "name", "fullname", "member", "player", "playername"),
    "style": (
        *("style", "fightingstyle", "pilotstyle", "combatstyle", "stylename", "fenrirstyle"),
        *("pilotfightingstyle", "styleofpilot", "styleforpilot", "playerstyle", "memberstyle", "type", "kind"),
    ),
    "player?": ("player", "playername"),
}


_CARD_HEADERS = {
    "team": _HEADERS["team"],
    "model": ("model", "modelname", *_HEADERS["pilot"]),
    "kind?": ("kind", "type", "style", "modelkind", "modeltype"),
    "card?": ("card",),
    "player?": _HEADERS["player?"],
}


@dataclass
class RosterTeam:
    """A team in a roster file. One that is not `new` is in the league already, and is left alone."""

    name: str
    place: str
    recruits: list[Recruit] = field(default_factory=list)
    new: bool = True
    likeness: str = ""
    """Why it seems to be a team that the league has under another name."""
    players: set[str] = field(default_factory=set)

    @property
    def player(self) -> str:
        """Who runs it, if its rows give one name."""
        names = [name for name in self.players if name]
        return names[0] if len(names) == 1 and len(names[0]) <= NAME_LIMIT else ""

    @property
    def verdict(self) -> str:
        if self.new:
            return f"new, though {self.likeness}" if self.likeness else "new"
        return f"{self.likeness or 'already there'}, and left alone"


def plan_import(league: League, path: Path, folder: Path | None = None, *, as_new: bool = False) -> list[RosterTeam]:
    """What importing would do. It fails wherever the import would, and changes nothing.

    `folder` is the data folder, whose card library supplies the cards that the file leaves out.
    `as_new` adds even the teams that seem to be in the league under another name.
    """
    rows = read_rows(path, _CARD_HEADERS if league.terms.cards else _HEADERS)
    with errors_at(path):
        entries = _entries(league, rows, data_folder(folder))
        for entry in entries:
            _check(league, entry)
    # A team that the file has under its present name is not also one of the file's other teams.
    names = {name_key(entry.name) for entry in entries}
    others = [
        t for t in league.teams.values() if t.shelf != "deleted" and not t.guest and name_key(t.name) not in names
    ]
    for entry in entries:
        if entry.new and not as_new:
            _recognise(league, entry, others)
    return entries


def import_rosters(leagues: Leagues, league_id: str, path: Path, *, as_new: bool = False) -> list[RosterTeam]:
    """All of the file's teams, or none."""
    with leagues.change(league_id) as league:
        entries = plan_import(league, path, leagues.folder, as_new=as_new)
        add_entries(league, entries)
    return entries


def add_entries(league: League, entries: list[RosterTeam]) -> None:
    for entry in entries:
        if entry.new:
            add_team(league, entry.name, entry.recruits).player = entry.player


def rosters_data(league: League) -> Data:
    """Whoever holds each seat now."""
    seats = LeagueState(league).seats
    teams = undeleted_teams(league)
    seated = [(team.name, team.player or None, team.pilots[pilot]) for team in teams for pilot in seats[team.id]]
    if league.terms.cards:
        return Data(
            ("team", "model", "kind", "card", "player"),
            [(team, model.name, model.kind, _card_text(model.card), player) for team, player, model in seated],
        )
    return Data(
        ("team", "pilot", "style", "player"), [(team, pilot.name, pilot.kind, player) for team, player, pilot in seated]
    )


def _card_text(card: dict[str, str]) -> str:
    return " ".join(f"{key}={word(value)}" for key, value in card.items())


def _with_card(name: str, kind: str, text: str, library: Callable[[], list[Recruit]]) -> Recruit:
    """With the row's own card, or else the library's card of that name."""
    if text:
        line = read_line(f"card {text}", 0)
        if not kind or not line or line.words or line.dice:
            raise PikeError(f"{quoted(name)} needs a kind, and a card written as KEY=VALUE KEY=VALUE")
        return Recruit(name, kind, dict(line.options))
    found = find_named(name, library(), lambda recruit: recruit.name)
    if not found:
        raise PikeError(
            f"the card library has no {quoted(name)}. Import or type in the card first, or check the spelling"
        )
    if kind not in ("", found.kind):
        raise PikeError(f"{found.name} is a {found.kind} in the card library, and a {kind} in the file")
    return found


def _entries(league: League, rows: list[SpreadsheetRow], folder: Path) -> list[RosterTeam]:
    if len(rows) > MOST_MEMBERS:
        raise PikeError(f"it has over {MOST_MEMBERS:,} rows under its header. Split it into several files")
    card_format = game_called(league.game).card_format
    library = cache(lambda: Library(folder, card_format).recruits() if card_format else [])
    entries: dict[str, RosterTeam] = {}
    entry, kinds = None, league.campaign.kinds(league.rules)
    member, cards = league.campaign.member, league.terms.cards
    columns = ("team", "model", "kind?") if cards else ("team", "pilot", "style")
    for row in rows:
        team, pilot, style = (row.cells.get(column, "") for column in columns)
        with errors_at(row.place):
            # A blank team is the one above, as under a merged cell.
            if team:
                known = team_called(league, team)
                key = known.id if known else name_key(team)
                entry = entries.setdefault(key, RosterTeam(clean_name(team, "A team's name"), row.place))
            if not entry:
                raise PikeError("the team is missing")
            # In a file with no other column of pilots, the one headed Player has them.
            if (player := row.cells.get("player?", "")) != pilot:
                entry.players.add(player)
            if not pilot and not style:
                continue
            if not pilot or not (style or cards):
                raise PikeError(f"{quoted(pilot)} has no style" if pilot else f"the {member}'s name is missing")
            if any(same_name(pilot, other.name) for other in entry.recruits):
                raise PikeError(f"{entry.name} already have a {member} called {quoted(pilot)}")
            name = clean_name(pilot, f"A {member}'s name")
            kind = _style(style, kinds, league.terms.kind) if style else ""
            card = row.cells.get("card?", "")
            entry.recruits.append(_with_card(name, kind, card, library) if cards else Recruit(name, kind))
    if not entries:
        raise PikeError("there are no teams in it")
    return list(entries.values())


def _style(typed: str, kinds: dict[str, str], what: str) -> str:
    """A style by its key or its title, singular or plural."""

    def stem(text: str) -> str:
        plain = unicodedata.normalize("NFKC", text).casefold().removeprefix("the ")
        return re.sub(r"[\W_]", "", plain).removesuffix("s")

    exact = [key for key in kinds if same_name(key, typed)]
    near = [key for key, title in kinds.items() if stem(typed) in (stem(key), stem(title))]
    if len(exact or near) != 1:
        raise PikeError(unknown(what, typed, kinds))
    return (exact or near)[0]


def _check(league: League, entry: RosterTeam) -> None:
    with errors_at(f"{entry.place}, {quoted(entry.name)}"):
        league.campaign.check_roster(league.rules, entry.recruits)
    if team := team_called(league, entry.name):
        entry.new = False
        if team.guest:
            raise PikeError(f"{entry.place}: there is already a guest team called {quoted(team.name)}")
        # The file that founded a team is still the same file after a rookie has come in.
        changes = _differences(team, LeagueState(league).seats[team.id], entry)
        if changes and _differences(team, team.founders, entry):
            raise PikeError(f"{entry.place}: there is already a team called {quoted(team.name)}, but {changes}")


def _recognise(league: League, entry: RosterTeam, teams: list[Team]) -> None:
    """Note whether one of `teams` is this entry under a later name."""
    given = {(name_key(recruit.name), recruit.kind) for recruit in entry.recruits}

    def shared(team: Team) -> int:
        return len(given & {(name_key(pilot.name), pilot.kind) for pilot in team.pilots.values()})

    teams = sorted(teams, key=shared, reverse=True)
    renamed = [team for team in teams if any(same_name(old, entry.name) for old in team.former_names)]
    if renamed:
        entry.new, entry.likeness = False, f"renamed {renamed[0].name}"
    elif teams and shared(teams[0]) > len(given) / 2:
        # Rivals often bring the same cards, so in a game of cards that alone does not keep a team out.
        entry.new = league.terms.cards
        members = counted(shared(teams[0]), league.campaign.member)
        entry.likeness = f"perhaps renamed {teams[0].name}, who have the same {members}"


def _differences(team: Team, seats: list[str], entry: RosterTeam) -> str:
    held = {name_key(team.pilots[pilot].name): team.pilots[pilot] for pilot in seats}
    given = {name_key(recruit.name): recruit for recruit in entry.recruits}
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
