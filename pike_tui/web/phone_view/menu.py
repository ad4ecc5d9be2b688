"""What a side can do with one of its units, between actions."""

from msgspec import Struct

from pike_tui.engine.actions import Action
from pike_tui.engine.events import mention
from pike_tui.engine.views import Offer
from pike_tui.services.play import commands
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import MatchView, OfferView
from pike_tui.web.phone_view.board import Reach, TappedSquare, reach_of, tapped_square
from pike_tui.web.phone_view.buttons import Button, allowed
from pike_tui.web.phone_view.text import Text, advice, capital, named


class Menu(Struct, frozen=True):
    unit: str
    about: Text
    """Its name, its move and its ranges."""
    actions: list[Button]
    barred: list[Button]
    """Actions that are barred for the same reason share a button."""
    going_on: list[Button]
    """Those that end the go, the phase or the turn."""
    others: list[Button]
    """Those of other phases, and rare ones."""
    others_barred: list[Button]
    reach: Reach | None
    square: TappedSquare | None
    """The likeliest target, so that the usual shot needs no tap on the board."""


def _last_own_action(view: MatchView, side: str) -> int | None:
    """The place in the log of the side's last action, if it has had one since the go or the phase began."""
    for at in reversed(range(len(view.log))):
        if view.log[at].routine:
            break
        if view.side_of.get(view.log[at].unit) == side:
            return at
    return None


def moment(view: MatchView, side: str) -> str:
    """A player's choice of unit and square holds until this changes."""
    overview = view.overview
    return f"{overview.turn} {overview.phase} {overview.go} {_last_own_action(view, side)}"


def next_to_act(view: MatchView, side: str) -> str:
    """The unit whose action was just undone, or that acted last and still can, or the next that has yet to act."""
    units = next(each.units for each in view.overview.sides if each.id == side)
    ids = [unit.id for unit in units]
    if view.to_redo and view.to_redo.unit in ids:
        return view.to_redo.unit
    last = _last_own_action(view, side)
    at = 0 if last is None else ids.index(view.log[last].unit)
    return min((*units[at:], *units[:at]), key=lambda unit: (not unit.waiting, unit.out)).id


def menu(session: MatchSession, side: str, unit: str) -> Menu:
    view, board = session.view(), session.board()
    row = next(row for row in view.overview.rows if row.id == unit)
    actions, going_on, others = [], [], []
    for each in sorted(session.offers(unit), key=lambda each: each.offer.verb == "concede"):
        offer, button = each.offer, _button(session, side, unit, each)
        if not offer.timely:
            if button.command:
                others.append(_other(session, offer, button))
        elif "unit" not in offer.words and not session.match.game.verbs[offer.verb].unit:
            going_on.append(button)
        else:
            actions.append(button)
    # If the side has a way to go on, the barred ways are not listed.
    ways_on = [button for button in going_on if button.command]
    square = None
    if board and board.reach(unit).targets:
        square = tapped_square(session, board, side, unit, board.reach(unit).start)
    figures = "; ".join(filter(None, (row.move, *row.ranges)))
    return Menu(
        unit=unit,
        about=named(f"{mention(unit)} {figures}.", view) if figures else [],
        actions=[button for button in actions if button.command],
        barred=_barred(actions if ways_on else actions + going_on),
        going_on=ways_on,
        others=[button for button in others if button.command],
        others_barred=_barred(others),
        reach=reach_of(board, unit) if board else None,
        square=square,
    )


def _barred(buttons: list[Button]) -> list[Button]:
    by_reason: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for button in buttons:
        if not button.command:
            by_reason.setdefault(tuple(button.why_not), []).append(button.label[0][0])
    return [Button([(", ".join(labels), "")], why_not=list(reason)) for reason, labels in by_reason.items()]


def _button(session: MatchSession, side: str, unit: str, each: OfferView) -> Button:
    offer, view = each.offer, session.view()
    names_a_phase = offer.label.startswith(view.overview.phases)
    label = [(f"On to {offer.label}" if names_a_phase else capital(offer.label), "")]
    if each.why_not:
        reason = each.why_not.removeprefix(f"{mention(unit)} is ").removeprefix(f"{mention(unit)} ")
        return Button(label, why_not=advice(reason, view))
    detail = named(offer.about, view) if "unit" not in offer.words and not names_a_phase else []
    # The tracker asks who concedes, but a phone can only mean its own side.
    words = {"side": side} if offer.verb == "concede" else offer.words
    return allowed(session, side, Button(label, commands.Start(Action(offer.verb, words)), detail=detail))


def _other(session: MatchSession, offer: Offer, button: Button) -> Button:
    """The button for an offer outside its phase. The session has not checked those against the rules, so this does."""
    view = session.view()
    if reason := session.objection_to(offer):
        return Button(button.label, why_not=advice(reason, view))
    return Button(named(offer.about, view), button.command)
