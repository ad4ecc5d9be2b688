"""Made-up pilots and whole teams."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pike_tui.engine.state import MARKERS
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam
from pike_tui.services.suggestions import Suggestions


class TeamSuggestions(Suggestions):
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
        """A random few of its pilots, in order. Taking the first few would always give the same styles."""
        kept = sorted(self._random.sample(range(len(team.pilots)), min(size, len(team.pilots))))
        return replace(team, pilots=tuple(team.pilots[place] for place in kept))


def pilot_names(teams: Iterable[FieldedTeam]) -> list[str]:
    return [pilot.name for team in teams for pilot in team.pilots]


def free_marker(rivals: Sequence[FieldedTeam], wanted: str = "") -> str:
    taken = {"", *(rival.marker for rival in rivals)}
    return next((marker for marker in (wanted, *MARKERS) if marker not in taken), wanted or MARKERS[0])
