"""Made-up names and whole teams, for players who would rather get on with the match."""

from collections.abc import Iterable, Sequence
from itertools import count
from random import Random

from msgspec.structs import replace

from pike_tui.engine.state import MARKERS
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam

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

    def pilots(
        self, styles: Iterable[str], taken: Iterable[str] = (), names: Sequence[str] = ()
    ) -> tuple[FieldedPilot, ...]:
        """A pilot for each style. The first have `names`, and the rest are made up."""
        used = [*taken, *names]
        pilots = []
        for place, style in enumerate(styles):
            used.append(names[place] if place < len(names) else self.pilot_name(used))
            pilots.append(FieldedPilot(used[-1], style))
        return tuple(pilots)

    def team(self, rules: Rules, rivals: Sequence[FieldedTeam] = (), size: int = 0) -> FieldedTeam:
        """Has every style before it repeats one, and shares no name or marker with its rivals."""
        styles: list[str] = []
        while (missing := (size or rules.team.pilots) - len(styles)) > 0:
            styles += self._random.sample(list(rules.styles), min(missing, len(rules.styles)))
        pilots = self.pilots(sorted(styles, key=list(rules.styles).index), pilot_names(rivals))
        return FieldedTeam(self.team_name(rival.name for rival in rivals), pilots, free_marker(rivals))

    def some_of(self, team: FieldedTeam, size: int) -> FieldedTeam:
        """A smaller side, in the team's order. Its first pilots would always be of the first styles."""
        kept = sorted(self._random.sample(range(len(team.pilots)), min(size, len(team.pilots))))
        return replace(team, pilots=tuple(team.pilots[place] for place in kept))

    def _one_of(self, names: Sequence[str], taken: Iterable[str]) -> str:
        used = {name.casefold() for name in taken}
        rounds = ([f"{name} {number}" if number > 1 else name for name in names] for number in count(1))
        unused = ([name for name in numbered if name.casefold() not in used] for numbered in rounds)
        return self._random.choice(next(filter(None, unused)))


def pilot_names(teams: Iterable[FieldedTeam]) -> list[str]:
    return [pilot.name for team in teams for pilot in team.pilots]


def free_marker(rivals: Sequence[FieldedTeam], wanted: str = "") -> str:
    taken = {"", *(rival.marker for rival in rivals)}
    return next((marker for marker in (wanted, *MARKERS) if marker not in taken), wanted or MARKERS[0])
