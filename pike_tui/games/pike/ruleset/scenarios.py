"""The shape of a scenario in a ruleset. The built-in ones and users' own are written alike."""

from functools import cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, one_of, quoted
from pike_tui.engine.rulesets.sections import Count, Positive, Section

SIDES = "ABCD"
MOST_UNITS = 30
MOST_GANGWAYS = 9
GOALS = ("eliminate", "survive", "hold-roofs", "escort", "destroy", "declared")
TABLE = (150, 90)
SMALLEST, LARGEST = 60, 300
TableSide = Annotated[int, Meta(ge=SMALLEST, le=LARGEST)]
Pieces = Annotated[int, Meta(ge=0, le=40)]
Styles = Annotated[tuple[str, ...], Meta(max_length=MOST_UNITS)]
Several = Annotated[int, Meta(ge=0, le=MOST_UNITS)]


class Goal(NamedTuple):
    """`of` is the side to eliminate, the thing to destroy or the turn to survive, where one is named."""

    kind: str
    of: str = ""


@cache
def read_goals(text: str) -> tuple[Goal, ...]:
    """One way to win, such as `destroy generator and survive 4`. All of its goals must hold together."""
    goals = []
    for part in " ".join(text.lower().split()).split(" and "):
        kind, *rest = part.split() or [""]
        kind = one_of(kind, "goal", GOALS)
        most_words = 1 if kind in ("eliminate", "survive", "destroy") else 0
        if len(rest) > most_words:
            raise PikeError(f'{quoted(part)} has a word too many. Join goals with "and"')
        goals.append(Goal(kind, "".join(rest) or ("vehicle" if kind == "destroy" else "")))
    return tuple(goals)


class Terrain(Section, frozen=True):
    """What a suggested layout holds on a 150 x 90 cm table. `loops_percent` of a maze's blocks are left out."""

    buildings: Pieces = 0
    roofs: Pieces = 0
    gangways: Pieces = 0
    walls: Pieces = 0
    rubble: Pieces = 0
    maze: bool = False
    loops_percent: Annotated[int, Meta(ge=0, le=100)] = 30


class Wave(Section, frozen=True):
    """Reinforcements: further `forces`, and the last `pilots` of the side's own, who are held back."""

    turn: Positive
    forces: Styles = ()
    pilots: Several = 0


class Thing(Section, frozen=True):
    """An object with Hits. It takes no criticals, and melee hits it automatically."""

    title: str
    hits: Positive
    size: str = "heavy"
    count: Annotated[int, Meta(ge=1, le=9)] = 1


class Role(Section, frozen=True):
    """One side. It brings its fixed `forces`, or else `pilots` of any styles, by default a team."""

    role: str = ""
    wins: tuple[str, ...] = ()
    """Any one of these wins the match."""
    task: str = ""
    """What the players judge, for the goal `declared`."""
    forces: Styles = ()
    pilots: Several = 0
    weapons: tuple[str, ...] | None = None
    """The guns that it may carry, if not all."""
    reinforcements: dict[str, Wave] = {}
    vehicle: bool = False
    optional: bool = False
    starts: Literal["station", "anywhere", "corners", "centre", "route"] = "station"

    @property
    def goals(self) -> list[Goal]:
        return [goal for way in self.wins for goal in read_goals(way)]

    def aims_to(self, kind: str) -> bool:
        return any(goal.kind == kind for goal in self.goals)

    def size(self, team: int) -> int:
        """How many pilots it names at setup, where `team` is the size of a whole team."""
        return len(self.forces) or self.pilots or team

    def arrivals(self, team: int) -> tuple[list[int], list[tuple[str, int]]]:
        """The turn in which each of those pilots arrives, or 0, and each further FENRIR's style and turn."""
        waves = sorted(self.reinforcements.values(), key=lambda wave: wave.turn)
        held = [wave.turn for wave in waves for _ in range(wave.pilots)]
        return [0] * (self.size(team) - len(held)) + held, [(style, w.turn) for w in waves for style in w.forces]


class Scenario(Section, frozen=True, kw_only=True):
    """With no `turns` it has no limit."""

    title: str
    turns: Count = 0
    arena: str = ""
    terrain: str = "ruins"
    table: tuple[TableSide, TableSide] = TABLE
    """The size to suggest, in cm."""
    pieces: Annotated[tuple[str, ...], Meta(max_length=1000)] = ()
    """A fixed layout on that table, in the words of `piece` lines. It takes the place of `terrain`."""
    start: str = ""
    roof_start: bool = False
    route: Count = 0
    keep_away: Count = 0
    at_limit: str = "draw"
    objects: dict[str, Thing] = {}
    sides: dict[str, Role]

    @property
    def roles(self) -> dict[str, Role]:
        return {letter.upper(): role for letter, role in sorted(self.sides.items())}

    @property
    def least_sides(self) -> int:
        return sum(1 for role in self.sides.values() if not role.optional)

    @property
    def usual_sides(self) -> int:
        return min(len(self.sides), max(2, self.least_sides))

    def suits_teams(self, team: int) -> bool:
        """Whether two whole teams, and nobody else, can play it."""
        two = list(self.roles.values())[:2]
        whole = all(not role.forces and role.size(team) == team and not role.arrivals(team)[1] for role in two)
        return whole and self.least_sides <= 2 == len(two)


def check_sides(scenario: Scenario, count: int) -> None:
    least, most = scenario.least_sides, len(scenario.sides)
    if not least <= count <= most:
        fewest = f"{least} to " if most > least else ""
        raise PikeError(f"{scenario.title} is for {fewest}{counted(most, 'side')}, not {count}")
