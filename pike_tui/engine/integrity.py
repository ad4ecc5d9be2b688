"""Whether a match that was read from a file hangs together, as it stands and after any undo or redo."""

from collections.abc import Collection, Iterable

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted
from pike_tui.engine.actions import Action
from pike_tui.engine.dice import Rolled
from pike_tui.engine.events import Deed
from pike_tui.engine.match import Entry, Match
from pike_tui.engine.state import AnyState, BaseUnit, fold


def all_in(what: str, names: Iterable[object], known: Collection[object]) -> None:
    for name in names:
        if name not in known:
            raise PikeError(f"it names a {what} that it does not have, {quoted(str(name))}")


def check_match(match: Match) -> None:
    states = [match.start]
    _check_start(match, match.start)
    for revision in match.revisions:
        if revision.keep >= len(states):
            raise PikeError("an action follows one that is missing")
        del states[revision.keep + 1 :]
        for at, entry in enumerate(revision.entries, revision.keep):
            # The match already holds the state after each entry that has not been undone or amended away.
            stands = at < len(match.entries) and match.entries[at] is entry
            states.append(match.states[at + 1] if stands else fold(states[at], entry.events))
            _check_entry(match, entry, states[at], states[at + 1])


def _check_start(match: Match, start: AnyState) -> None:
    for key, own in (*start.sides.items(), *start.units.items()):
        all_in("side or unit", [key], [own.id])
    for unit in start.units.values():
        all_in("side", [unit.side], ["", *start.sides])
    match.game.check_start(match.rules, start)
    _check_state(match, start, start.units.values())


def _check_entry(match: Match, entry: Entry, before: AnyState, after: AnyState) -> None:
    check_action(match, entry.action)
    for event in entry.events:
        if isinstance(event, Deed) and event.kind != "honour" and event.to not in after.units:
            all_in("unit", [event.to], after.units)
    if after is not before:
        _check_state(match, after, [unit for key, unit in after.units.items() if unit is not before.units[key]])


def _check_state(match: Match, state: AnyState, changed: Collection[BaseUnit]) -> None:
    if not all(own.name.strip() for own in (*state.sides.values(), *changed)):
        raise PikeError("a side or a unit has no name")
    if state.result:
        all_in("winner", [state.result.winner], [None, *state.sides])
    elif all(side.conceded for side in state.sides.values()):
        raise PikeError("it goes on after every side has conceded")
    match.game.check_state(match.rules, state, changed)


def check_action(match: Match, action: Action) -> None:
    all_in("kind of action", [action.verb], match.game.verbs)
    if not all(map(_possible, action.rolls.values())):
        raise PikeError(f"a roll in {action.verb} shows what its dice cannot")


def _possible(rolled: Rolled) -> bool:
    count, sides, faces = rolled.dice.count, rolled.dice.sides, rolled.faces
    if faces and not (len(faces) == count and sum(faces) == rolled.pips and min(faces) >= 1 and max(faces) <= sides):
        return False
    return 1 <= count <= rolled.pips <= count * sides
