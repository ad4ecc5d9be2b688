"""Markers and whole teams to suggest."""

from collections.abc import Sequence
from random import Random

from pike_tui.engine.state import MARKERS
from pike_tui.games.arena.cards.library import followers
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.games.arena.setup import Force
from pike_tui.services.suggestions import Suggestions


def free_markers(rivals: Sequence[Force], wanted: str = "") -> list[str]:
    """Those that no rival has, or all when none is left. The wanted one comes first."""
    markers = list(dict.fromkeys(filter(None, (wanted, *MARKERS))))
    return [marker for marker in markers if all(rival.marker != marker for rival in rivals)] or markers


def sample_force(rivals: Sequence[Force] = ()) -> Force:
    """Led by the sample caster that its rivals use least."""
    random, used = Random(), [card for rival in rivals for card in rival.cards]
    caster = min((card for card in SAMPLES if card.caster), key=lambda card: (used.count(card), random.random()))
    name = Suggestions().team_name(rival.name for rival in rivals)
    return Force(name, (caster, random.choice(followers(caster, SAMPLES))), free_markers(rivals)[0])
