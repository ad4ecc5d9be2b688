"""A chase: one side need only survive, and the other must corner it. The quarry may be much the faster."""

from pike_tui.games.pike.lab.battlefield import Battlefield
from pike_tui.games.pike.lab.ground import CONTACT, FAR
from pike_tui.games.pike.lab.judgement import usable_guns
from pike_tui.games.pike.rules.movement import speed
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import Unit

_COVERED = 0.25
"""What is left of a spot's worth to a hunter, for each friend who can already get there."""
_NET = 60
"""How many cm a hunter will walk for the spot that cuts off most of the quarry's ways out."""
_FOLLOW = 0.3
"""How much each cm of distance from the quarry counts against a spot."""
_IN_REACH, _SEEN, _SEEN_AT_LAST = 15, 5, 15
"""The cm that the quarry gives up to avoid a hunter's charge, its sight, and its sight once it has moved."""


def _run(rules: Rules, unit: Unit) -> int:
    return rules.options[fastest(rules)].moves * speed(rules, unit)


def fastest(rules: Rules) -> str:
    return max(rules.options, key=lambda name: rules.options[name].moves)


def lies_in_wait(field: Battlefield, unit: Unit, quarry: list[Unit]) -> bool:
    """A hunter that must move first is only dodged. So once it has left its start, it stands and shoots."""
    first = all(field.moves_before(unit, enemy) for enemy in quarry)
    return first and field.state.turn > 1 and bool(usable_guns(unit))


def net(field: Battlefield, unit: Unit, spots: list[int], quarry: list[Unit], walk: list[int]) -> list[int]:
    """The cost of each spot: its distance in `walk`, less a bonus for the quarry's ways out that it cuts off."""
    worth = [1.0] * len(walk)
    for enemy in quarry:
        for spot in field.ground.within(field.at[enemy.id], _run(field.rules, enemy)):
            worth[spot] += 2 - enemy.hits / enemy.max_hits
    for friend in field.state.fenrir(unit.side):
        if friend.id != unit.id:
            for spot in field.ground.within(field.at[friend.id], _run(field.rules, friend) + CONTACT):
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
    walks = [ground.walk(field.at[enemy.id]) for enemy in hunters]
    risk = dict.fromkeys(spots, 0)
    for enemy, walk in zip(hunters, walks, strict=True):
        charge = _run(field.rules, enemy) + CONTACT
        ranges = ground.ranges(field.at[enemy.id])
        seen = _SEEN if field.moves_before(unit, enemy) else _SEEN_AT_LAST
        for spot in spots:
            if walk[spot] <= charge:
                risk[spot] += _IN_REACH
            if ranges[spot] < FAR and usable_guns(enemy):
                risk[spot] += seen
    return max(spots, key=lambda spot: min((walk[spot] for walk in walks), default=0) - risk[spot])
