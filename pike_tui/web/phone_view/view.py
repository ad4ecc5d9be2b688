"""The whole of one seat's page, at one revision."""

from msgspec import Struct

from pike_tui.engine.events import Note, mention
from pike_tui.engine.steps import TABLE
from pike_tui.services.play import commands
from pike_tui.services.play.permissions import why_not
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import MatchView
from pike_tui.web.phone_view import roster
from pike_tui.web.phone_view.board import BoardPicture, board_picture
from pike_tui.web.phone_view.buttons import Button
from pike_tui.web.phone_view.menu import Menu, menu, moment, next_to_act
from pike_tui.web.phone_view.question import Answering, Question, answering, question, ways_out
from pike_tui.web.phone_view.sheet import DamageSheet, damage_sheet
from pike_tui.web.phone_view.text import Line, Text, advice, capital, lines, named

RECENT = 25
"""How many actions of the log are sent unasked."""


class PhoneView(Struct, frozen=True):
    side: str
    """Empty for a page that only watches."""
    title: str
    turn: str
    phases: tuple[str, ...]
    phase: str
    go: str
    your_go: bool
    headline: Text
    """Whom play waits for, or who won."""
    hint: Text
    over: bool
    warning: str
    sides: list[roster.Side]
    scenery: list[roster.Unit]
    involved: list[str]
    """The unit that is acting and its target, or else those of the last action."""
    sheets: list[DamageSheet]
    """The sheets of the `involved` units, for a page that watches a match with no board."""
    picture: tuple[str, ...]
    board: BoardPicture | None
    log: list[roster.Logged]
    story: list[Line]
    """The action under way, or else the last, with the arithmetic of each roll."""
    question: Question | None
    answering: Answering | None
    ways_out: list[Button]
    menu: Menu | None
    moment: str
    undo: Button | None
    odds_pending: bool
    """Some odds are missing. The page asks `phone_detail` for the rest."""


def phone_view(session: MatchSession, seat: str) -> PhoneView:
    """`seat` is a side's id. Any other only watches, as does a side that a bot plays."""
    view = session.view()
    overview = view.overview
    side = seat if seat in session.match.state.sides and seat not in view.bots else ""
    # An amendment is the laptop's business, and counts for nothing until it is kept.
    under_way = None if view.amending else view.under_way
    answers = None
    if side and under_way and _is_for(session, side):
        answers = answering(session, under_way, side)
    free = side and not (view.under_way or view.result)
    board, involved = board_picture(session), _involved(view)
    return PhoneView(
        side=side,
        title=overview.title,
        turn=overview.turn,
        phases=overview.phases,
        phase=overview.phase,
        go=overview.go,
        your_go=bool(side) and overview.go in (side, ""),
        headline=named(_headline(view, side), view),
        hint=named(capital(view.result.how), view) if view.result else advice(overview.hint, view),
        over=bool(view.result),
        warning="The laptop cannot save the match. Look at its screen." if view.unsaved else "",
        sides=[roster.side(rows) for rows in overview.sides],
        scenery=[roster.unit(row) for row in overview.terrain],
        involved=involved,
        sheets=[] if side or board else [damage_sheet(session, unit) for unit in involved],
        picture=overview.picture,
        board=board,
        log=roster.log(view, max(0, len(view.log) - RECENT)),
        story=_story(view),
        question=question(session, under_way) if under_way else None,
        answering=answers,
        ways_out=ways_out(session, under_way, side) if side and under_way else [],
        menu=menu(session, side, next_to_act(view, side)) if free else None,
        moment=moment(view, side),
        undo=_undo(session, side),
        odds_pending=session.forecasts.pending,
    )


def _is_for(session: MatchSession, side: str) -> bool:
    """Whether the side may answer the question that is waiting."""
    under_way = session.view().under_way
    assert under_way
    if under_way.question.kind == "roll":
        return not why_not(session, side, commands.RollForMe())
    tries = [option.value for option in under_way.question.open] or [under_way.question.default or ""]
    return any(not why_not(session, side, commands.Answer(value)) for value in tries)


def _headline(view: MatchView, side: str) -> str:
    if view.amending:
        return "The laptop is changing an earlier action"
    if view.under_way:
        owner = view.under_way.question.owner
        return f"Waiting for {'the players' if owner == TABLE else mention(owner)}"
    if view.result:
        return f"Victory for {mention(view.result.winner)}" if view.result.winner else "A draw"
    if not (go := view.overview.go):
        return "Ready to go on"
    if go == side:
        return "Your go"
    return f"Waiting for {mention(go)}" if side else f"{mention(go)} have the go"


def _involved(view: MatchView) -> list[str]:
    if view.under_way and view.busy and not view.amending:
        units = [view.under_way.action.words.get(word, "") for word in ("unit", "target")]
    else:
        units = next(([past.unit, past.target] for past in reversed(view.log) if past.unit), [])
    return [unit for unit in dict.fromkeys(map(str.upper, units)) if unit in view.side_of]


def _story(view: MatchView) -> list[Line]:
    if (under_way := view.under_way) and not view.amending:
        # A line that ends in a colon is waiting for the very answer that is being asked for.
        told = [note for note in under_way.lines if not note.text.endswith(": ")]
        if view.busy and not told and (unit := under_way.action.words.get("unit", "").upper()):
            told = [Note(f"{mention(unit)}: {under_way.doing}", "title")]
        if told and (view.busy or len(told) > 1):
            return lines(told, view)
    return lines(next((past.lines for past in reversed(view.log) if not past.routine), []), view)


def _undo(session: MatchSession, side: str) -> Button | None:
    view = session.view()
    if not (side and view.to_undo) or view.busy or why_not(session, side, commands.Undo()):
        return None
    # With bots, undo goes back past their actions to the player's own.
    return Button([("Undo", "")], commands.Undo(), detail=[] if view.bots else named(view.to_undo.label, view))
