"""Each unit's figures, counted from the journal."""

from collections import Counter, defaultdict

from msgspec import Struct

from pike_tui.common.bounds import Tally
from pike_tui.engine.events import Deed
from pike_tui.engine.match import Match


class Figures(Struct, frozen=True, omit_defaults=True):
    dealt: Tally = 0
    taken: Tally = 0
    knock_outs: Tally = 0
    criticals: Tally = 0
    shots: Tally = 0
    hits: Tally = 0
    falls: Tally = 0
    falls_survived: Tally = 0


def against_enemy(match: Match, deed: Deed) -> bool:
    """Harming a friend, oneself or the scenery earns nothing."""
    units = match.state.units
    return deed.by in units and units[deed.to].side not in ("", units[deed.by].side)


def deeds(match: Match) -> list[tuple[int, Deed]]:
    return [(turn, event) for turn, event in match.events() if isinstance(event, Deed)]


def figures(match: Match) -> dict[str, Figures]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for _, deed in deeds(match):
        earned = against_enemy(match, deed)
        if deed.kind == "shot":
            counts[deed.by].update(shots=1, hits=deed.amount)
        elif deed.kind == "wound":
            counts[deed.to].update(taken=deed.amount)
            counts[deed.by].update(dealt=deed.amount if earned else 0)
        elif deed.kind == "critical" and earned:
            counts[deed.by].update(criticals=1)
        elif deed.kind == "out" and earned:
            counts[deed.by].update(knock_outs=1)
        elif deed.kind == "fall":
            counts[deed.to].update(falls=1)
    for entry in match.entries:
        done = [event for event in entry.events if isinstance(event, Deed)]
        for fallen in {d.to for d in done if d.kind == "fall"} - {d.to for d in done if d.kind == "out"}:
            counts[fallen].update(falls_survived=1)
    return {unit: Figures(**counts[unit]) for unit in match.state.units}
