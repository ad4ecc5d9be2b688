"""What prompts itself in the Control phase, and in which order."""

from collections.abc import Callable

from pike_tui.engine.actions import Action
from pike_tui.games.arena.rules.control import allocate_due, leach_due, threshold_due
from pike_tui.games.arena.rules.fury.frenzy import frenzy_due
from pike_tui.games.arena.rules.recovery.shaking import shake_due
from pike_tui.games.arena.rules.spells.upkeep import upkeep_due
from pike_tui.games.arena.ruleset import Rules
from pike_tui.games.arena.state import State

_ORDER: tuple[Callable[[Rules, State], Action | None], ...] = (
    leach_due,
    allocate_due,
    upkeep_due,
    threshold_due,
    frenzy_due,
    shake_due,
)
"""Each gives the action that the active side still owes, if any. A warcaster has refilled as its turn started."""


def left_in_control(rules: Rules, state: State) -> Action | None:
    return next(filter(None, (due(rules, state) for due in _ORDER)), None)
