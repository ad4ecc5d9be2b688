"""The units as the action under way has left them so far. The match itself changes only when the action ends."""

from msgspec.structs import replace

from pike_tui.engine.events import MATCH, Changed, Deed, Event
from pike_tui.engine.match import Match
from pike_tui.engine.state import AnyState, fold
from pike_tui.engine.views import Overview, UnitRow
from pike_tui.services.play.view import SheetView


def _state(match: Match, events: list[Event]) -> AnyState:
    # The turn and the phase wait for the end, since half of a change of turn is no state that a game can describe.
    changes = [event for event in events if isinstance(event, Changed) and event.subject != MATCH]
    state: AnyState = fold(match.state, changes, from_file=False)
    return state


def overview_so_far(match: Match, before: Overview, events: list[Event]) -> Overview:
    """Whose go it is, and who has yet to act, stay as they were `before` the action."""
    state = _state(match, events)
    if state is match.state:
        return before
    now = match.game.overview(match.rules, state)
    waiting = {row.id for row in before.rows if row.waiting}

    def marked(rows: tuple[UnitRow, ...]) -> tuple[UnitRow, ...]:
        return tuple(replace(row, waiting=row.id in waiting and not row.out) for row in rows)

    sides = tuple(replace(side, units=marked(side.units)) for side in now.sides)
    return replace(before, sides=sides, terrain=marked(now.terrain))


def sheet_so_far(match: Match, subject: str, before: SheetView, events: list[Event]) -> SheetView:
    """Its fields keep their values from `before` the action, because an edit goes in before the action too."""
    sheet = before.sheet
    if any(isinstance(event, Changed) and event.subject == subject for event in events):
        sheet = match.game.sheet(match.rules, _state(match, events), subject)
        now = {field.key: field.value for field in sheet.fields}
        fields = tuple(
            field if now.get(field.key) == field.value else replace(field, label=f"{field.label}, before")
            for field in before.sheet.fields
        )
        sheet = replace(sheet, fields=fields)
    done = [(match.state.turn, event) for event in events if isinstance(event, Deed) and event.to == subject]
    return SheetView(sheet, [*before.history, *done])
