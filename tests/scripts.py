"""Playing notation in tests.

The sides are always these, so that a test can name a unit by its id:

    A1 chan   A2 woo    A3 woo  A4 sigourney  A5 arnie
    B1 arnie  B2 arnie  B3 woo  B4 chan       B5 sigourney
"""

import tempfile
from functools import cache
from pathlib import Path

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.engine.events import log_lines, spell
from pike_tui.engine.match import Match
from pike_tui.engine.notation.script import play_lines, read_script
from pike_tui.services.play.scripts import play_script

SIDES = (
    'side A "Iron Wolves" chan woo woo sigourney arnie',
    'side B "Neon Saints" arnie arnie woo chan sigourney',
    'side C "Rust Choir" woo woo woo woo woo',
    'side D "Last Orders" chan chan chan chan chan',
)
# Balancing may change these figures in the ruleset, so the tests set their own.
CARDS = {
    "chan": "move=20 max-hits=30 hits=30 critical=12 targeting=3 prowess=10 focus=8 bravado=8",
    "woo": "move=15 max-hits=38 hits=38 critical=15 targeting=4 prowess=8 focus=7 bravado=9",
    "sigourney": "move=15 max-hits=38 hits=38 critical=15 targeting=4 prowess=7 focus=10 bravado=8",
    "arnie": "move=10 max-hits=50 hits=50 critical=18 targeting=3 prowess=6 focus=6 bravado=10",
}


class Scene:
    """A match to play lines into. `scene.A1` is that unit as it now is."""

    def __init__(self, match):
        self.match = match
        self.warnings = []

    def __getattr__(self, unit):
        if unit not in self.match.state.units:
            raise AttributeError(unit)
        return self.match.state.units[unit]

    @property
    def state(self):
        return self.match.state

    @property
    def log(self):
        """The last action's lines, with ids for names."""
        return "\n".join(spell(note.text, {}) for note in log_lines(self.match.entries[-1].events))

    def play(self, *lines):
        self.warnings = play_lines(self.match, read_script("\n".join(lines)))
        return self

    def next_turn(self):
        return self.play("turn : " + " ".join("9753"[: len(self.state.sides)]))

    def refusal(self, line):
        """Why a line is refused. It must leave the match as it was."""
        before = self.state
        with pytest.raises(PikeError) as caught:
            self.play(line)
        assert self.state == before
        return str(caught.value)


@cache
def _opened(scenario, sides, house):
    lines = ['side A "Catchers"', 'side B "Rats"'] if scenario.startswith("im-invincible") else SIDES[:sides]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "house.toml").write_text(f'extends = "pike"\n{house}', encoding="utf-8")
        ruleset = '"house.toml"' if house else "pike"
        scene = Scene(
            play_script("\n".join([f"ruleset {ruleset}", f"scenario {scenario}", *lines]), Path(folder)).match
        )
    return scene.play(*(f"set {unit.id} {CARDS[unit.style]}" for unit in scene.state.fenrir())).match


def set_up(scenario="skirmish", sides=2, house=""):
    """A match before turn 1. `house` is TOML laid over the built-in rules."""
    opened = _opened(scenario, sides, house)
    return Scene(Match(opened.game, opened.rules, opened.state))


def turn_one(*lines, **setup):
    """A match in turn 1, with the initiative in side order, after `lines`."""
    return set_up(**setup).next_turn().play(*lines)


def ammo(unit):
    return [gun.ammo for gun in unit.guns]


def effects(unit):
    return [name for name, _ in unit.effects]
