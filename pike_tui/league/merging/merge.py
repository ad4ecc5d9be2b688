"""Merging another copy of a league, or one result from it, into mine."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import original_id
from pike_tui.common.text import quoted
from pike_tui.league.finishing import upsets, verdicts
from pike_tui.league.integrity import check_league
from pike_tui.league.merging.agreeing import Differ, reconcile
from pike_tui.league.merging.loose_ends import tie_up
from pike_tui.league.merging.one_result import keep_only_result
from pike_tui.league.merging.records import (
    AFTER,
    Record,
    Records,
    as_league,
    as_records,
    digest,
    id_of,
    in_table,
    rules_key,
    table_of,
)
from pike_tui.league.merging.twins import Copy, counts, give_twins_one_id, pairs, same_meeting
from pike_tui.league.merging.versions import (
    EXISTS,
    has_replaced,
    joined,
    joined_edits,
    note_edit,
    note_edits,
    versions_of,
)
from pike_tui.league.merging.wording import Wording
from pike_tui.league.model import League, Lineage
from pike_tui.league.pilots.after_match import review

Whose = Literal["mine", "theirs"]


@dataclass(frozen=True)
class Disagreement:
    key: str
    about: str
    mine: str
    theirs: str
    chosen: Whose | None
    """With no answer yet, the merge goes on as if it were mine."""


@dataclass(frozen=True)
class Merge:
    league: League
    """It has my id, and is tidied and stamped, so it is saved as it is."""
    added: list[str]
    """A line for each thing that is new or different to me."""
    disagreements: list[Disagreement]
    their_matches: set[str]
    """The ids of the results that now tell the match as their copy did, and mine did not."""


def same_league(mine: League, theirs: League) -> bool:
    """An import may have given a copy another id, but its teams keep theirs."""
    return mine.game == theirs.game and (mine.id == theirs.id or not mine.teams.keys().isdisjoint(theirs.teams))


def merge(
    mine: League, theirs: League, choices: Mapping[str, Whose] = {}, prefer: Whose | None = None, only: str = ""
) -> Merge:
    """Neither league is changed. `choices` answers disagreements by their keys, and `prefer` answers the rest.

    `only` is the id of the result, if `theirs` was made by `one_result`.
    """
    if not same_league(mine, theirs):
        raise PikeError(f"It is from another league: {quoted(theirs.name)} is not a copy of your {quoted(mine.name)}")
    own, other = Copy.of(mine), Copy.of(theirs)
    aliases = give_twins_one_id(own, other)
    if only:
        keep_only_result(other, own, f"results/{aliases.get(only, only)}")
    merger = _Merger(own, other, aliases, choices, prefer)
    rules = {rules_key(each): each for each in (*theirs.rulebooks, *mine.rulebooks)}
    league = as_league(merger.records, mine, rules, merger.lineage)
    try:
        check_league(league)
    except PikeError as error:
        raise PikeError(f"The two copies cannot be merged, as together {error}") from error
    for result in league.results:
        # A fuller account may leave a team something to decide.
        if f"results/{result.id}/match" in merger.set_apart:
            review(league, result)
    tie_up(league, mine, theirs)
    note_edits(league, merger.records)
    merged = as_records(league)
    their_matches = {
        id_of(key)
        for key, result in in_table(other.records, "results").items()
        if merged[key]["match"] == result["match"] != own.records.get(key, {}).get("match")
    }
    added = Wording(own.records | merged).changes(own.records, merged)
    if added:
        added[:0] = upsets(verdicts(as_league(own.records, mine, rules, own.lineage)), league)
    return Merge(league, added, merger.disagreements, their_matches)


class _Merger:
    """Puts two copies' records together, value by value."""

    def __init__(
        self, mine: Copy, theirs: Copy, aliases: dict[str, str], choices: Mapping[str, Whose], prefer: Whose | None
    ) -> None:
        self._mine, self._theirs = mine, theirs
        self._choices, self._prefer = choices, prefer
        self._words = Wording(theirs.records | mine.records)
        self.disagreements: list[Disagreement] = []
        self.records: Records = {}
        self.set_apart: set[str] = set()
        """The keys of the values that each copy set without knowing of the other."""
        places = [copy.lineage.order for copy in (mine, theirs)]
        order = {key: max(each.get(key, 0) for each in places) for key in places[0] | places[1]}
        self.lineage = Lineage(joined_edits(mine.lineage, theirs.lineage), order, aliases)
        for key in mine.records | theirs.records:
            self._record(key)
        self._bring_back_played_fixtures()
        self._leave_one_result_a_meeting()

    def _ask(self, key: str, about: str, mine: str, theirs: str) -> Whose:
        chosen = self._choices.get(key, self._prefer)
        self.disagreements.append(Disagreement(key, about, mine, theirs, chosen))
        return chosen or "mine"

    def _record(self, key: str) -> None:
        mine, theirs = self._mine.records.get(key), self._theirs.records.get(key)
        if mine is not None and theirs is not None:
            values = {field: self._value(key, field, mine.get(field), theirs.get(field)) for field in mine | theirs}
            self.records[key] = {field: value for field, value in values.items() if value is not None}
            self._value(key, EXISTS, True, True)
            return
        has, lacks = (self._theirs, self._mine) if mine is None else (self._mine, self._theirs)
        exists = [True if record is not None else None for record in (mine, theirs)]
        if f"{key}/{EXISTS}" not in lacks.lineage.edits or self._value(key, EXISTS, *exists):
            self.records[key] = dict(has.records[key])

    def _value(self, key: str, field: str, mine: Any, theirs: Any) -> Any:
        """The merged value. Its versions become those of both copies."""
        place = f"{key}/{field}"
        if mine == theirs and place not in self.lineage.edits:
            return mine
        own, other = versions_of(self._mine.lineage, place, mine), versions_of(self._theirs.lineage, place, theirs)
        if has_replaced(own, other):
            value, latest = mine, own[-1]
        elif has_replaced(other, own):
            value, latest = theirs, other[-1]
        elif mine == theirs:
            value, latest = mine, max(own[-1], other[-1])
        else:
            self.set_apart.add(place)
            value = self._decide(key, field, mine, theirs)
            # If each has seen the other's value and kept its own, only a new stamp will settle it for both.
            if own[-1] in other or value not in (mine, theirs):
                latest = digest(sorted({*own, *other}), value)
            else:
                latest = own[-1] if value == mine else other[-1]
        self.lineage.edits[place] = joined(own, other, latest)
        return value

    def _decide(self, key: str, field: str, mine: Any, theirs: Any) -> Any:
        """Between two values that were set apart. The players are asked if nothing else settles it."""
        if field == EXISTS:
            return True
        if field == "played" and id_of(key) in self.lineage.aliases.values():
            # A result that is typed in later is dated later.
            return min(mine, theirs)
        for copy, value, other in ((self._mine, mine, theirs), (self._theirs, theirs, mine)):
            if value is None and f"{key}/{field}" not in copy.lineage.edits:
                return other
        try:
            return reconcile(table_of(key), field, mine, theirs)
        except Differ:
            pass
        own, other, words = self._mine.records[key], self._theirs.records[key], self._words
        about = words.subject(key) if field == "match" else f"{words.subject(key)}: {words.field(field)}"
        chosen = self._ask(f"{key}/{field}", about, words.value(field, own), words.value(field, other))
        if field == "match":
            self._keep_as_void(key, other if chosen == "mine" else own)
        return mine if chosen == "mine" else theirs

    def _keep_as_void(self, key: str, result: Record) -> None:
        """Under an id of its own, and so without the journal."""
        match = {field: value for field, value in result["match"].items() if field != "tracked"}
        kept = {field: value for field, value in result.items() if not field.startswith(AFTER)}
        void_key = f"results/{digest(key, match)}"
        self.records.setdefault(void_key, kept | {"match": match, "void": True})
        self.lineage.order.setdefault(void_key, self.lineage.order[key])

    def _bring_back_played_fixtures(self) -> None:
        """One copy may have played a fixture that the other's new draw removed."""
        for result in in_table(self.records, "results").values():
            key = result.get("fixture")
            if key and key not in self.records and counts(result) and len(result["sides"]) == 2:
                self.records[key] = dict(self._mine.records.get(key) or self._theirs.records[key])
                note_edit(self.lineage, f"{key}/{EXISTS}", None, True)

    def _leave_one_result_a_meeting(self) -> None:
        """Where the copies count different results for one meeting, one stands and the other becomes void."""
        mine, theirs = self._standing(self._mine, self._theirs), self._standing(self._theirs, self._mine)
        for own, other in pairs(mine, theirs, _compete):
            # If just one is void, that is a correction. If both are, each copy chose its own.
            if ("void" in self.records[own]) == ("void" in self.records[other]):
                texts = self._words.result(mine[own]), self._words.result(theirs[other])
                chosen = self._ask("+".join(sorted((own, other))), self._words.subject(own), *texts)
                self._set_void(own, chosen == "theirs")
                self._set_void(other, chosen == "mine")

    def _standing(self, copy: Copy, other: Copy) -> Records:
        """The results that stand in `copy` and not in the `other`, as they now are but for being void."""
        return {
            key: {field: value for field, value in self.records[key].items() if field != "void"} | {"id": id_of(key)}
            for key, result in in_table(copy.records, "results").items()
            if "void" not in result and (key not in other.records or not _stands_alike(result, other.records[key]))
            # With no fixture, one that the other copy has heard of is simply another match.
            if "fixture" in self.records[key] or key not in other.lineage.order
        }

    def _set_void(self, key: str, void: bool) -> None:
        record = self.records[key]
        if void != ("void" in record):
            note_edit(self.lineage, f"{key}/void", record.pop("void", None), void or None)
            if void:
                record["void"] = True


def _stands_alike(result: Record, other: Record) -> bool:
    return "void" not in other and (result.get("fixture"), counts(result)) == (other.get("fixture"), counts(other))


def _compete(first: Record, second: Record) -> bool:
    """Two journals with no fixture are two matches, unless they are versions of one."""
    both_tracked = "tracked" in first["match"] and "tracked" in second["match"]
    if first == second or not (counts(first) and counts(second)):
        return False
    if original_id(first["id"]) == original_id(second["id"]):
        return True
    return same_meeting(first, second) and ("fixture" in first or not both_tracked)
