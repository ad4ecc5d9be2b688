"""A machine's wear between matches, and the pit crew's work on it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from msgspec.structs import replace

from pike_tui.engine.rulesets.season import Repairs
from pike_tui.games.campaign import Wear
from pike_tui.league.model import Repair


def refitted(wear: Wear | None, unworn: Wear, lasting: Sequence[str]) -> Wear:
    """Carry wear over to the `unworn` machine, in proportion. It may differ, for a rookie or under new rules."""
    if wear is None:
        return unworn
    spare = list(wear.guns)
    guns = []
    for gun in unworn.guns:
        if old := next((old for old in spare if old.kind == gun.kind), None):
            spare.remove(old)
            gun = replace(gun, ammo=gun.full if old.ammo == old.full else min(old.ammo, gun.full), lost=old.lost)
        guns.append(gun)
    hits = max(min(1, wear.hits), wear.hits * unworn.max_hits // wear.max_hits)
    return Wear(hits, unworn.max_hits, tuple(guns), tuple(name for name in wear.criticals if name in lasting))


def towed_in(wear: Wear, prices: Repairs) -> Wear:
    """Bring a machine up to the least Hits that the rules allow. All get this, so that losing one never pays."""
    return replace(wear, hits=max(1, wear.hits, ceil(wear.max_hits * prices.floor_percent / 100)))


def repaired(wear: Wear, repair: Repair) -> Wear:
    guns = []
    for place, gun in enumerate(wear.guns):
        lost = gun.lost and place not in repair.guns
        guns.append(replace(gun, lost=lost, ammo=gun.full if place in repair.refills and not lost else gun.ammo))
    criticals = tuple((Counter(wear.criticals) - Counter(repair.criticals)).elements()) if wear.criticals else ()
    return Wear(min(wear.max_hits, wear.hits + repair.hits), wear.max_hits, tuple(guns), criticals)


def needed(wear: Wear, repair: Repair) -> Repair:
    """The part of a repair that changes anything."""
    after = repaired(wear, repair)
    pairs = list(enumerate(zip(wear.guns, after.guns, strict=True)))
    return Repair(
        after.hits - wear.hits,
        tuple(place for place, (old, new) in pairs if new.ammo > old.ammo),
        tuple(place for place, (old, new) in pairs if old.lost and not new.lost),
        tuple((Counter(wear.criticals) & Counter(repair.criticals)).elements()),
    )


def cost(repairs: Mapping[int, Repair], prices: Repairs) -> int:
    return sum(
        work.hits * prices.hit
        + len(work.refills) * prices.refill
        + (len(work.guns) + len(work.criticals)) * prices.mend
        for work in repairs.values()
    )


def sensible_repairs(machines: Sequence[Wear], prices: Repairs) -> dict[int, Repair]:
    """Ammunition first, then criticals, then Hits to whichever machine has the least share left."""
    plan = {seat: Repair() for seat in range(len(machines))}

    def jobs() -> Iterator[tuple[int, Repair]]:
        now = {seat: repaired(wear, plan[seat]) for seat, wear in enumerate(machines)}
        guns = sorted((gun.lost, gun.ammo, seat, at) for seat in now for at, gun in enumerate(now[seat].guns))
        for lost, ammo, seat, at in guns:
            if lost or ammo < now[seat].guns[at].full:
                mended = (*plan[seat].guns, at) if lost else plan[seat].guns
                yield seat, replace(plan[seat], refills=(*plan[seat].refills, at), guns=mended)
        for seat, wear in now.items():
            for name in wear.criticals:
                yield seat, replace(plan[seat], criticals=(*plan[seat].criticals, name))
        for seat in sorted(now, key=lambda seat: now[seat].hits / now[seat].max_hits):
            if now[seat].hits < now[seat].max_hits:
                yield seat, replace(plan[seat], hits=plan[seat].hits + 1)

    while job := next((job for job in jobs() if cost(plan | dict([job]), prices) <= prices.points), None):
        plan[job[0]] = job[1]
    return {seat: work for seat, work in plan.items() if work != Repair()}
