"""What a summary needs to know of a bout: what became of the casters."""

from collections.abc import Sequence
from itertools import pairwise

from pike_tui.games.arena.state import State
from pike_tui.games.recap import Recap, TurningPoint


def recap(states: Sequence[State]) -> Recap:
    end = states[-1]
    if not end.result or any(side.conceded for side in end.sides.values()):
        return Recap()
    casters = {side: end.caster(side) for side in end.sides}
    points = []
    for side, caster in casters.items():
        losses = [before.units[caster.id].hits - after.units[caster.id].hits for before, after in pairwise(states)]
        hurt = [at for at, lost in enumerate(losses) if lost > 0]
        if hurt and caster.out:
            points.append(TurningPoint(hurt[-1], caster.id))
        elif hurt and side != end.result.winner and not any(other.out for other in casters.values()):
            points.append(TurningPoint(max(hurt, key=losses.__getitem__), caster.id, "That counts at the final bell."))
    if any(caster.out for caster in casters.values()):
        left = {side: caster.hits for side, caster in casters.items()}
        return Recap("bring down the caster", "caster's boxes left", left, tuple(points))
    taken = [caster.card.total_boxes - caster.hits for caster in casters.values()]
    dealt = dict(zip(casters, reversed(taken), strict=True))
    return Recap("win at the final bell", "damage on the enemy caster", dealt, tuple(points))
