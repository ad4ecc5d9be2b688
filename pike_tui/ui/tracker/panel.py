"""The action panel and the key bar. What they show depends on what the tracker is waiting for."""

from textual.content import Content

from pike_tui.common.text import counted
from pike_tui.ui.text import spread
from pike_tui.ui.tracker.board.bars import board_keys, draw_prospect
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.tracker.drawing.bars import draw_notice, draw_offers, idle_keys
from pike_tui.ui.tracker.drawing.late_action import draw_late_action
from pike_tui.ui.tracker.drawing.question import answer_keys, draw_action
from pike_tui.ui.tracker.pace import Pace
from pike_tui.ui.widgets.clickable import button, rule, wrap
from pike_tui.ui.widgets.typing import Typing


def draw_panel(controls: Controls, pace: Pace, width: int, kept: int, room: int) -> list[Content]:
    """`kept` rows are set aside for the panel, and it may take up to `room`."""
    view = controls.view
    notices = _notices(controls, width)[: max(1, room - 3)]
    if controls.prompt.line:
        rows = _notation(controls, controls.prompt.line, width)
    elif view.to_play:
        rows = [pace.heading(view, width)]
    elif controls.answering:
        lead = "Amend: " if view.amending else ""
        rows = draw_action(controls.answering, view, lead, width, room - len(notices), kept - len(notices))
    elif cursor := controls.board_cursor:
        rows = [draw_prospect(view, cursor, width, brief=bool(notices))]
    else:
        rows = draw_offers(view, controls.cursor, controls.session.offers(controls.cursor), width)
        rows = rows[:-1] if notices and not rows[-1] else rows
    return [*rows, *notices][-room:]


def _notices(controls: Controls, width: int) -> list[Content]:
    view, notices = controls.view, []
    if fault := view.unsaved or view.unrecorded:
        notices += wrap(Content.styled(f" {fault}. Play on: it will be tried again", "bold $error"), width)
    if view.file_news:
        notices += wrap(Content.styled(f" {view.file_news}", "bold $warning"), width)
    if controls.notice:
        notices += draw_notice(controls.notice, view, width, alarm=controls.alarm)
    if view.belongs_before and not controls.prompt.line:
        notices += draw_late_action(view, width)
    return notices


def _notation(controls: Controls, line: Typing, width: int) -> list[Content]:
    """The line being typed, under the usage of its verb. Until it has a verb, all the verbs are listed."""
    verbs, waiting = controls.session.match.game.verbs, len(controls.prompt.waiting)
    verb = verbs.get((line.text.lower().split() or [""])[0])
    usage = f"{verb.usage} [: DICE]" if verb else "  ".join(verbs)
    behind = Content(f"{counted(waiting, 'more pasted line')} after this") if waiting else None
    return [
        rule(Content.styled("Notation", "bold"), width, "$accent", behind),
        *wrap(Content.styled(f"  {usage}", "$quiet"), width, hang=2),
        Content.styled(" :", "bold $accent") + line.drawn(width - 3, width - 3),
    ]


def draw_keys(controls: Controls, pace: Pace, width: int) -> Content:
    if controls.overtaken.notice:
        return " " + button("enter", "go on")
    if controls.prompt.line:
        keys = [button("enter", "play it"), button("up", "earlier lines", "↑"), button("escape", "cancel", "esc")]
        return spread(" " + Content("  ").join(keys), Content(), width)
    if controls.view.to_play:
        return pace.key_bar(controls.view, width)
    if controls.answering and not controls.asks_for_square:
        return answer_keys(controls.answering, width)
    if cursor := controls.board_cursor:
        return board_keys(controls.view, cursor, controls.session.offers(cursor.unit), width)
    return idle_keys(controls.view, width)
