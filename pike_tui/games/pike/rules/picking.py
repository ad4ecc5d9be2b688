"""Questions that are answered with units."""

from collections.abc import Callable

from msgspec.structs import replace

from pike_tui.common.text import listed
from pike_tui.engine.steps import NONE, Choice, Forbid, Impossible, Option, Peek, Steps, picked
from pike_tui.games.pike.state import State, Unit

WhyNot = Callable[[Unit], str]


def known(choice: Choice, answer: str, because: str) -> Choice:
    """A question that the board answers. The players can overrule it with any other answer."""
    right = picked(answer)
    options = [
        each if each.value in right or each.why_not else replace(each, why_not=because) for each in choice.options
    ]
    return replace(choice, options=tuple(options), default=answer, quiet=True)


def pick_known(state: State, name: str, prompt: str, why_not: WhyNot, units: list[Unit]) -> Steps[list[Unit]]:
    """`pick_many`, where the board knows that the answer is `units`."""
    answer = ",".join(unit.id for unit in units) or NONE
    because = f"By the board, that is {listed(map(str, units)) or 'no one'}"
    choice = Choice(name, prompt, unit_options(state, why_not), answer, many=True, quiet=True, noun="unit")
    given = picked((yield from choice))
    yield from Forbid("" if set(given) == set(picked(answer)) else because)
    return [state.units[unit] for unit in given]


def key_of(state: State, unit: Unit) -> str:
    """One key press: 0 is the tenth unit, and any after that are reached with the arrows."""
    if unit.side:
        place = (unit.id[1:] or unit.id).lower()
    else:
        place = str([other.id for other in state.units.values() if not other.side].index(unit.id) + 1)
    if place == "10":
        return "0"
    return place if len(place) == 1 else ""


def unit_options(
    state: State, why_not: WhyNot, friends_of: Unit | None = None, only: str | None = None
) -> tuple[Option, ...]:
    """An option for every unit, so that a wrong answer is refused with its reason. Senseless ones are hidden."""
    options = []
    for unit in [state.units[only]] if only and only in state.units else state.units.values():
        reason = why_not(unit)
        friend = friends_of is not None and unit.side == friends_of.side
        hidden = isinstance(reason, Impossible) or (friend and bool(reason))
        gangway = unit.kind == "gangway"
        group = "Gangways" if gangway else unit.side or "Scenery"
        key = key_of(state, unit)
        options.append(Option(unit.id, str(unit), key, reason, group=group, hidden=hidden, folded=gangway))
    return tuple(options)


def pick(
    state: State, name: str, prompt: str, why_not: WhyNot, *, friends_of: Unit | None = None, if_none: str = ""
) -> Steps[Unit]:
    options = unit_options(state, why_not, friends_of, (yield from Peek(name)))
    return state.units[(yield from Choice(name, prompt, options, if_none=if_none))]


def pick_actor(state: State, why_not: WhyNot) -> Steps[Unit]:
    return pick(state, "unit", "Who acts?", why_not, if_none="No unit can do that now")


def pick_many(
    state: State, name: str, prompt: str, why_not: WhyNot, default: str = NONE, assumed: str = ""
) -> Steps[list[Unit]]:
    answer = yield from Choice(
        name, prompt, unit_options(state, why_not), default, many=True, noun="unit", assumed=assumed
    )
    return [state.units[unit] for unit in picked(answer)]
