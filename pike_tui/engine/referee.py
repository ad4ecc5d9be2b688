"""The referee's edit. A game lists what can be set; this turns that into the `set` action."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pike_tui.common.errors import PikeError
from pike_tui.common.text import clean_name, one_of, whole_number, yes_or_no
from pike_tui.engine.events import MATCH, Changed, Note, literal, mention
from pike_tui.engine.state import AnyState, BaseSide, S, Verdict, fold
from pike_tui.engine.steps import NONE, Choice, Fact, Option, Steps, picked
from pike_tui.engine.views import Field

Edit = Callable[[str], Sequence[Changed]]
YES_NO = ("yes", "no")


class Setting(Field, frozen=True):
    edit: Edit = lambda _: ()
    """The changes that a typed value means. Raises `PikeError` on a bad one."""

    def changes(self, typed: str) -> Sequence[Changed]:
        """What typing this changes. That is nothing if it is the present value."""
        return () if typed == self.value else self.edit(typed)


def number(
    subject: str, key: str, label: str, value: int, section: str, low: int = 0, high: int = 999, *, to: str
) -> Setting:
    """`key` is what users write after `set`, and must not change. `to` is the state's field, which may be renamed."""

    def edit(text: str) -> list[Changed]:
        return [Changed(subject, {to: whole_number(text, label, low, high)})]

    return Setting(key, label, str(value), section, edit=edit)


def switch(
    subject: str, key: str, label: str, value: bool, section: str, *, to: str | Callable[[bool], dict[str, Any]]
) -> Setting:
    """Like `number`, for yes or no. `to` may also be a function that gives the fields to change."""

    def edit(text: str) -> list[Changed]:
        on = yes_or_no(text, label)
        return [Changed(subject, to(on) if callable(to) else {to: on})]

    return Setting(key, label, "yes" if value else "no", section, YES_NO, edit=edit)


def name_setting(subject: str, name: str, section: str) -> Setting:
    return Setting("name", "Name", name, section, edit=lambda text: [Changed(subject, {"name": clean_name(text)})])


def clean_marker(text: str) -> str:
    if len(marker := clean_name(text, "A marker")) > 2:
        raise PikeError("A marker is one or two characters")
    return marker


def marker_setting(side: BaseSide, section: str) -> Setting:
    def edit(text: str) -> list[Changed]:
        return [Changed(side.id, {"marker": clean_marker(text)})]

    return Setting("marker", "Marker", side.marker, section, edit=edit)


def turn_setting(state: AnyState, phase: str | None, section: str) -> Setting:
    return number(MATCH, "turn", "Turn", state.turn, section, 1 if phase else 0, to="turn")


def phase_setting(state: AnyState, phase: str | None, phases: Sequence[str], section: str, **also: object) -> Setting:
    """`also` holds the match's other fields that a change of phase resets."""
    choices = (*phases, NONE)

    def edit(text: str) -> list[Changed]:
        name = one_of(text, "phase", choices)
        if name != NONE and not state.turn:
            raise PikeError("There is no phase before turn 1")
        return [Changed(MATCH, {"phase": None if name == NONE else name, **also})]

    return Setting("phase", "Phase", phase or NONE, section, choices, "none is between turns", edit)


def winner_setting(state: AnyState, section: str) -> Setting:
    choices = (NONE, *state.sides, "draw")

    def edit(text: str) -> list[Changed]:
        winner = one_of(text, "winner", choices)
        if winner != NONE:
            verdict = Verdict(winner if winner in state.sides else None, "by the referee's word")
            return [Changed(MATCH, {"result": verdict})]
        # A match cannot go on with one side, so reopening it may take its concessions back.
        conceded = [side.id for side in state.sides.values() if side.conceded]
        returning = conceded if len(state.sides) - len(conceded) < 2 else []
        return [Changed(MATCH, {"result": None}), *(Changed(side, {"conceded": False}) for side in returning)]

    value = (state.result.winner or "draw") if state.result else NONE
    return Setting("winner", "Winner", value, section, choices, "none goes on with the match", edit)


def commas(values: Iterable[object]) -> str:
    return ",".join(map(str, values)) or NONE


def several(text: str, what: str, known: Iterable[str]) -> list[str]:
    return [one_of(word.replace(" ", "-"), what, known) for word in picked(text)]


def referee_edit(state: S, settings: Callable[[S, str], list[Setting]]) -> Steps[None]:
    """Ask for every setting in turn, each against the state that the earlier ones left."""
    subjects = tuple(Option(subject, subject) for subject in (*state.units, *state.sides, MATCH))
    subject = yield from Choice("unit", "Edit what?", subjects)
    yield Note(f"Referee edits {'the match' if subject == MATCH else mention(subject)}", "title")
    current = settings(state, subject)
    separator = ": "
    for place in range(len(current)):
        setting = current[place]
        typed = yield from Fact(setting.key, setting.label, setting.changes, setting.value, quiet=True)
        if changes := setting.changes(typed):
            yield from changes
            state = fold(state, changes)
            current = settings(state, subject)
            edit = literal(f"{setting.label} {setting.value} → {current[place].value}")
            yield Note(separator + edit, "more")
            separator = ", "
