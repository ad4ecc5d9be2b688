"""A chase: one side need only survive, and the other must corner it. The quarry may be much the faster."""

from pike_tui.games.pike.bots.battlefield import Battlefield
from pike_tui.games.pike.bots.ground import CONTACT, FAR
from pike_tui.games.pike.bots.judgement import loaded
from pike_tui.games.pike.rules.movement import speed
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import Unit

_COVERED = 0.25
"""What is left of a spot's worth to a hunter, for each friend who can already get there."""
_NET, _FOLLOW = 60, 0.3
"""The cm that the best place in the net is worth, and how much a cm nearer to the quarry counts beside it."""
_IN_REACH, _SEEN, _SEEN_AT_LAST = 15, 5, 15
"""The cm of distance that the quarry gives up to avoid one hunter's charge, or its sight."""


def _run(rules: Rules, unit: Unit) -> int:
    return rules.options[fastest(rules)].moves * speed(rules, unit)


def fastest(rules: Rules) -> str:
    return max(rules.options, key=lambda name: rules.options[name].moves)


def _charge(field: Battlefield, unit: Unit, spot: int) -> list[int]:
    """The spots at which it could engage an enemy in one move from this one."""
    return field.ground.within(spot, _run(field.rules, unit) + CONTACT)


def lies_in_wait(field: Battlefield, unit: Unit, quarry: list[Unit]) -> bool:
    """A hunter that must move first is only dodged. So once it has left its start, it stands and shoots."""
    first = all(field.moves_before(unit, enemy) for enemy in quarry)
    return first and field.state.turn > 1 and bool(loaded(unit))


def net(field: Battlefield, unit: Unit, spots: list[int], quarry: list[Unit], walk: list[int]) -> list[int]:
    """`walk`, the cost of each spot, less its worth for cutting off ways out that no friend has covered."""
    worth = [1.0] * len(walk)
    for enemy in quarry:
        for spot in field.ground.within(field.at[enemy.id], _run(field.rules, enemy)):
            worth[spot] += 2 - enemy.hits / enemy.max_hits
    for friend in field.state.fenrir(unit.side):
        for spot in _charge(field, friend, field.at[friend.id]) if friend.id != unit.id else ():
            worth[spot] *= _COVERED
    charge = _run(field.rules, unit) + CONTACT
    covers = {spot: sum(map(worth.__getitem__, field.ground.within(spot, charge))) for spot in spots}
    costs, most = list(walk), max(covers.values())
    for spot, cover in covers.items():
        costs[spot] = round(_FOLLOW * walk[spot] - _NET * cover / most)
    return costs


def safest(field: Battlefield, unit: Unit, spots: list[int], hunters: list[Unit]) -> int:
    """Far from the nearest hunter, and beyond the charge and the sight of as many as can be."""
    ground = field.ground
    threats = [
        (
            ground.walk(field.at[enemy.id]),
            ground.ranges(field.at[enemy.id]),
            _run(field.rules, enemy) + CONTACT,
            # One that has had its move keeps the view that it has.
            (_SEEN if field.moves_before(unit, enemy) else _SEEN_AT_LAST) * bool(loaded(enemy)),
        )
        for enemy in hunters
    ]

    def safety(spot: int) -> int:
        risk = sum(
            _IN_REACH * (walk[spot] <= charge) + seen * (ranges[spot] < FAR) for walk, ranges, charge, seen in threats
        )
        return min((walk[spot] for walk, *_ in threats), default=0) - risk

    return max(spots, key=safety)
