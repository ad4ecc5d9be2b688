"""Draws the result form, apart from its grid."""

from itertools import pairwise

from textual.content import Content

from pike_tui.common.text import listed
from pike_tui.reports.league.match_form import FormColumn
from pike_tui.services.league.result_draft import Outcome, ResultDraft
from pike_tui.ui.league.result_form.grid import CURSOR
from pike_tui.ui.text import fit
from pike_tui.ui.widgets.clickable import button, clickable, flow, wrap
from pike_tui.ui.widgets.typing import Typing

OUTCOME, DATE, SCENARIO, FRIENDLY = range(-4, 0)
"""The cursor's rows above the grid. The grid's own count up from 0."""


def heading_rows(draft: ResultDraft) -> list[int]:
    return [OUTCOME, DATE, SCENARIO, FRIENDLY] if len(draft.scenarios) > 1 else [OUTCOME, DATE, FRIENDLY]


def draw_heading(draft: ResultDraft, width: int, cursor_row: int, typing: Typing | None) -> list[Content]:
    """The outcomes to choose from, the fields under them, and the note."""
    narrow = width < 64
    room = (width - 1) // 2 if narrow else min(40, (width - 22) // 2)
    choices = [_outcome_label(draft, outcome, room, here=cursor_row == OUTCOME) for outcome in draft.outcomes]
    breaks = (0, 2, 3, 5, 7, 8) if narrow else (0, 3, 5, 8)
    rows = [" " + Content().join(choices[first:last]) for first, last in pairwise(breaks)]
    scenario = draft.scenarios.get(draft.result.scenario)
    values = {
        DATE: ("Date", str(draft.result.played)),
        SCENARIO: ("Scenario", scenario.title if scenario else draft.result.scenario or "not noted"),
        FRIENDLY: ("Friendly", "yes" if draft.friendly else "no"),
    }
    fields = []
    for row in filter(values.__contains__, heading_rows(draft)):
        label, value = values[row]
        shown = Content.styled(f" {value} ", CURSOR if row == cursor_row else "bold on $surface")
        shown = typing.drawn(12, 14) if typing and row == cursor_row else shown
        fields.append(clickable(Content.assemble((f"{label} ", "$quiet"), shown), f"field:{row}"))
    if not narrow:
        rows.append(Content())
    rows += flow(fields, width, indent=2)
    if draft.result.note:
        rows.append(fit(Content.assemble(("  Note  ", "$quiet"), draft.result.note), width))
    return rows


def _outcome_label(draft: ResultDraft, outcome: Outcome, room: int, *, here: bool) -> Content:
    at, chosen = draft.outcomes.index(outcome), outcome == draft.outcome
    name = Content(draft.league.teams[outcome.team].name if outcome.team else "")
    name = name.truncate(max(1, room - 6 - len(outcome.words)), ellipsis=True)
    if outcome.team:
        name += " "
    label = (name + outcome.words).stylize((CURSOR if here else "bold") if chosen else "$foreground")
    number = (str(at + 1), "bold $accent" if here else "$quiet")
    return clickable(fit(Content.assemble(" ", number, " ● " if chosen else " ○ ", label), room), f"outcome:{at}")


def hint_for(draft: ResultDraft, row: int, column: FormColumn) -> str:
    """What to enter at the cursor."""
    if row == OUTCOME:
        return "How did it end? Press its number. Everything else is optional."
    if row == DATE:
        carries = draft.league_state.rules.season.between_matches == "attrition"
        return "Type year-month-day, or ← → for a day." + (" Damage carries over in date order." if carries else "")
    if row == SCENARIO:
        return "← → choose the scenario."
    if row == FRIENDLY:
        fixed = any(scenario.friendly for scenario in draft.scenarios.values())
        return "A friendly changes nothing." + (" A scenario with fixed forces is always one." if fixed else "")
    place = draft.places[row]
    hint, wear, start = "", draft.wear(place), draft.start(place)
    if column.key == "fate":
        hint = ": " + ", ".join(f"{fate[0]} {fate}" for fate in draft.fates)
    elif column.key == "lasting":
        hint = f": {listed(draft.lasting, 'or')}. First letters will do; commas between, - for none"
    elif column.key == "gun" and wear:
        hint = f" of the {wear.guns[column.gun].kind}: 0 to {wear.guns[column.gun].full}, or x for destroyed"
    elif column.key in ("left", "taken") and start:
        hint = f". It started on {start.hits} {draft.league.terms.hits}"
    return f"{draft.name(place)}. {column.title}{hint}."


def draw_honours(draft: ResultDraft, width: int) -> list[Content]:
    lines = [Content()]
    for key, part in zip("ab", draft.result.parts, strict=True):
        label = Content(f"Achievements of {draft.league.teams[part.team].name}: ")
        lines += wrap(" " + button(key, label + Content.styled(", ".join(part.honours) or "none", "bold")), width, 3)
    return lines
