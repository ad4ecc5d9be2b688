"""Twins: a team, a pilot or a result that was entered on both machines, and so has two ids."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pike_tui.common.names import same_name
from pike_tui.league.merging.agreeing import accounts_agree
from pike_tui.league.merging.records import Record, Records, as_records, id_of, in_table, meeting_key, plain
from pike_tui.league.merging.versions import give_places
from pike_tui.league.model import League, Lineage

_KEY = re.compile(r"(teams|pilots|results|entries|fixtures|after)/")
_AGAINST_ITSELF = re.compile(r"/([^/+]+)\+\1/")
_TEXT_FIELDS = ("name", "note", "reason", "player", "card", "former_names", "accepted")


@dataclass
class Copy:
    """One of the two leagues, taken apart."""

    records: Records
    lineage: Lineage

    @classmethod
    def of(cls, league: League) -> "Copy":
        lineage = Lineage(plain(league.lineage.edits), dict(league.lineage.order), dict(league.lineage.aliases))
        give_places(lineage, records := as_records(league))
        return cls(records, lineage)

    def rename(self, aliases: Mapping[str, str]) -> None:
        """Use the kept ids. Two results that are both in this copy stay two, so that neither is lost."""
        results = {id_of(key) for key in in_table(self.records, "results")}
        used = {old: new for old, new in aliases.items() if not {old, new} <= results}
        if used:
            renamed = _renamed(self.records, used)
            # If this copy has both of two twin teams, the kept one's records stand, and it does not play itself.
            renamed |= {key: _renamed(record, used) for key, record in self.records.items() if key in renamed}
            self.records = {key: record for key, record in renamed.items() if not _AGAINST_ITSELF.search(key)}
            self.lineage.edits = {_renamed(key, used): value for key, value in self.lineage.edits.items()}
            self.lineage.order = {_renamed(key, used): value for key, value in self.lineage.order.items()}

    def unknown_to(self, other: "Copy", table: str) -> Records:
        return {key: each for key, each in in_table(self.records, table).items() if key not in other.lineage.order}


def _renamed(value: Any, aliases: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {_renamed(k, aliases): v if k in _TEXT_FIELDS else _renamed(v, aliases) for k, v in value.items()}
    if isinstance(value, list):
        return [_renamed(item, aliases) for item in value]
    if not isinstance(value, str):
        return value
    if not _KEY.match(value):
        return aliases.get(value, value)
    return "/".join("+".join(sorted(aliases.get(id_, id_) for id_ in part.split("+"))) for part in value.split("/"))


def counts(result: Record) -> bool:
    return "void" not in result and "friendly" not in result["match"]


def same_meeting(first: Record, second: Record) -> bool:
    """Whether two results are for one fixture or, with no fixture, are between the same teams on the same day."""
    if "void" in first or "void" in second or "signing" in (first["match"].get("kind"), second["match"].get("kind")):
        return False
    if "fixture" in first or "fixture" in second:
        return first.get("fixture") == second.get("fixture")
    days = [(r["season"], r["played"], set(r["sides"]), r["match"].get("friendly")) for r in (first, second)]
    return days[0] == days[1]


def pairs(first: Records, second: Records, alike: Callable[[Record, Record], bool]) -> list[tuple[str, str]]:
    """The keys of records that are alike, each in one pair at most. It is the same whichever copy is `first`."""
    found = [(a, b) for a in first for b in second if alike(first[a], second[b])]
    taken: set[str] = set()
    kept = []
    for pair in sorted(found, key=sorted):
        if taken.isdisjoint(pair):
            kept.append(pair)
            taken.update(pair)
    return kept


def _same_team(first: Record, second: Record) -> bool:
    both_guests_or_neither = ("founders" in first) == ("founders" in second)
    deleted = "deleted" in (first.get("shelf"), second.get("shelf"))
    return both_guests_or_neither and not deleted and same_name(first["name"], second["name"])


def _same_pilot(first: Record, second: Record) -> bool:
    return first["team"] == second["team"] and same_name(first["name"], second["name"])


def _same_result(first: Record, second: Record) -> bool:
    return same_meeting(first, second) and accounts_agree(first["match"], second["match"])


def give_twins_one_id(mine: Copy, theirs: Copy) -> dict[str, str]:
    """Returns every alias that either copy had, and the new ones."""
    aliases: dict[str, str] = {}

    def unite(first: str, second: str) -> None:
        first, second = aliases.get(first, first), aliases.get(second, second)
        if first != second:
            kept, old = sorted((first, second), key=lambda id_: (id_ not in tracked, id_))
            aliases.update({alias: kept for alias, target in aliases.items() if target == old} | {old: kept})

    # A tracked result keeps its id, which names its journal.
    results = [each for copy in (mine, theirs) for each in in_table(copy.records, "results").items()]
    tracked = {id_of(key) for key, result in results if "tracked" in result["match"]}
    for old, kept in sorted([*mine.lineage.aliases.items(), *theirs.lineage.aliases.items()]):
        unite(old, kept)
    for table, alike in (("teams", _same_team), ("pilots", _same_pilot), ("results", _same_result)):
        mine.rename(aliases)
        theirs.rename(aliases)
        if table == "results":
            _give_fixtures(mine, theirs)
            _give_fixtures(theirs, mine)
        for first, second in pairs(mine.unknown_to(theirs, table), theirs.unknown_to(mine, table), alike):
            unite(id_of(first), id_of(second))
    mine.rename(aliases)
    theirs.rename(aliases)
    return aliases


def _give_fixtures(undrawn: Copy, drawn: Copy) -> None:
    """A result from a copy that had not made the draw takes its teams' first fixture, as it would have in the draw."""
    known = in_table(drawn.records, "results")
    taken = {result.get("fixture") for key, result in known.items() if key in undrawn.lineage.order and counts(result)}
    for result in undrawn.unknown_to(drawn, "results").values():
        season = undrawn.records[f"seasons/{result['season']}"]
        if counts(result) and len(result["sides"]) == 2 and "fixture" not in result and "legs" not in season:
            meeting = meeting_key(result["season"], "league", result["sides"])
            if fixture := next(
                (key for key in drawn.records if key.startswith(f"{meeting}/") and key not in taken), ""
            ):
                result["fixture"] = fixture
                taken.add(fixture)
