"""Made-up names, for players who would rather get on with the match."""

from collections.abc import Iterable, Sequence
from itertools import count
from random import Random

from pike_tui.common.names import name_key

# Call signs, short enough for the tracker's narrowest column.
_PILOTS = """
    Anvil Axle Bandit Biscuit Blitz Bolt Brick Cinder Cobalt Comet Crank Diesel Domino Dynamo Echo Ember Fidget Flint
    Fuse Gasket Ghost Glitch Gravel Halo Havoc Hex Ion Jackal Jinx Jolt Karma Kestrel Knuckle Lancer Lynx Magpie Mako
    Mantis Nickel Nitro Nova Onyx Orbit Piston Pixel Quartz Quasar Ratchet Rivet Rocket Rumble Shiv Socket Sparks
    Static Tango Tinsel Torque Turbo Umbra Vandal Vector Viper Widget Wasp Yo-Yo Zenith Zigzag
"""
_FIRST = "Ashen Atomic Brass Chrome Cobalt Gutter Iron Midnight Neon Rust Scrap Smog Static Thunder Velvet Voltage"
_SECOND = "Barons Comets Drifters Furies Gargoyles Herons Hornets Jackals Moths Phantoms Saints Titans Vipers Wolves"
_TEAMS = [f"{first} {second}" for first in _FIRST.split() for second in _SECOND.split()]


class Suggestions:
    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def team_name(self, taken: Iterable[str] = ()) -> str:
        """One that shares no word with those taken, while there are such."""
        taken = list(taken)
        words = {word for name in taken for word in name.split()}
        return self._one_of([name for name in _TEAMS if words.isdisjoint(name.split())] or _TEAMS, taken)

    def pilot_name(self, taken: Iterable[str] = ()) -> str:
        return self._one_of(_PILOTS.split(), taken)

    def _one_of(self, names: Sequence[str], taken: Iterable[str]) -> str:
        used = {name_key(name) for name in taken}
        rounds = ([f"{name} {number}" if number > 1 else name for name in names] for number in count(1))
        unused = ([name for name in numbered if name_key(name) not in used] for numbered in rounds)
        return self._random.choice(next(filter(None, unused)))
