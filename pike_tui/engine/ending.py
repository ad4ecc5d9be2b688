"""Ending a match, and conceding one."""

from pike_tui.engine.events import MATCH, Note
from pike_tui.engine.state import AnyState, S, Verdict
from pike_tui.engine.steps import Choice, Confirm, Impossible, Option, Steps, change


def side_options(state: AnyState) -> tuple[Option, ...]:
    return tuple(
        Option(side.id, str(side), side.id.lower(), Impossible(f"{side} have conceded") if side.conceded else "")
        for side in state.sides.values()
    )


def finish(state: S, result: Verdict) -> Steps[S]:
    yield from Confirm(f"{result}. End the match?")
    yield Note(str(result), "grave")
    return (yield from change(state, MATCH, result=result))


def concede(state: S) -> Steps[S]:
    """The match ends once only one side is left."""
    side = state.sides[(yield from Choice("side", "Who concedes?", side_options(state)))]
    yield Note(f"{side} concede", "title")
    state = yield from change(state, side.id, conceded=True)
    left = [other for other in state.sides.values() if not other.conceded]
    if len(left) > 1:
        yield from Confirm(f"{side} concede, and the others play on?")
        return state
    return (yield from finish(state, Verdict(left[0].id if left else None, "by concession")))
