"""The first release's rules, for a script of its own that the corrected rules cannot finish."""

from collections.abc import Sequence

from msgspec.structs import replace

from pike_tui.engine.notation.lines import Line
from pike_tui.games.arena.ruleset import Rules

_ADDED_VERBS = {"cast", "upkeep", "ability", "frenzy", "shake", "reave", "heal", "trample", "lock", "break", "release"}


def uncorrected(rules: Rules, lines: Sequence[Line]) -> tuple[Rules, str] | None:
    if any(line.verb in _ADDED_VERBS for line in lines):
        return None
    core, attacks = replace(rules.core, transfer_returns=False), replace(rules.attacks, pow_follows_str=False)
    return replace(rules, core=core, attacks=attacks), "P+S ignores STR, and no transferred damage goes back"
