"""A match being set up: the choices so far, kept fitting one another."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, quoted
from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.board.fixed import fitted, scenario_layout, shortcomings
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.board.layout import CELL, Layout
from pike_tui.games.pike.board.typed import new_seed
from pike_tui.games.pike.ruleset.scenarios import Scenario
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.ui.games.pike.suggestions import TeamSuggestions, free_marker, pilot_names
from pike_tui.ui.keys.showing import key_now


class Chosen(NamedTuple):
    rules: Rules
    setup: Setup
    app_dice: bool
    bots: dict[str, str]


class MapChoice(NamedTuple):
    seed: int
    table: tuple[int, int]
    gangways: int | None = None
    """How many to generate, if not the terrain's number."""
    layout: Layout | None = None
    """A fixed layout, in place of a generated one."""
    name: str = ""

    @classmethod
    def own(cls, layout: Layout, name: str) -> "MapChoice":
        return cls(0, (layout.wide * CELL, layout.deep * CELL), layout=layout, name=name)

    def __str__(self) -> str:
        which = (self.name or "edited") if self.layout else f"seed {self.seed}"
        return f"{self.table[0]} x {self.table[1]} cm, {which}"


def resized(
    rules: Rules, team: FieldedTeam, size: int, rivals: Sequence[FieldedTeam], suggest: TeamSuggestions
) -> FieldedTeam:
    """Its first pilots, and made-up ones of each style in turn if it has too few."""
    styles = [*(pilot.style for pilot in team.pilots), *list(rules.styles) * size][:size]
    return replace(team, pilots=suggest.pilots(styles, pilot_names(rivals), pilot_names([team])))


def fits(rules: Rules, team: FieldedTeam) -> bool:
    return len(team.pilots) == rules.team.pilots and all(pilot.style in rules.styles for pilot in team.pilots)


def pike_rules(name: str) -> Rules:
    rules = load_rules(name)
    if not isinstance(rules, Rules):
        raise PikeError(f"{quoted(name)} is a ruleset for {rules.game}, not for PIKE")
    return rules


class Plan:
    def __init__(self, rules: Rules, teams: Sequence[FieldedTeam], scenario: str, suggest: TeamSuggestions) -> None:
        self.rules, self.suggest = rules, suggest
        self.teams = dict(zip("ABCD", teams, strict=False))
        """By side. A team that a scenario has no place for is kept for one that has."""
        self.bots: dict[str, str] = {}
        """The level of the bot on each side that has one, whether or not that side is in play."""
        self.on_board = False
        self._boards_own: MapChoice | None = None
        """The map that was made only because the board needs one."""
        self.gangways = 0
        self.map: MapChoice | None = None
        self.table: tuple[int, int] | None = None
        """The size of the players' table, once they have used a map."""
        self._layout: Layout | None = None
        self._forces: dict[str, FieldedTeam] = {}
        self._generated: list[tuple[FieldedPilot, ...]] = []
        self.choose_scenario(scenario)

    @property
    def scenario(self) -> Scenario:
        return self.rules.scenarios[self.scenario_key]

    def choose_scenario(self, key: str) -> None:
        self.scenario_key = key if key in self.rules.scenarios else next(iter(self.rules.scenarios))
        self.turns, self.route = self.scenario.turns, self.scenario.route
        self.roofs: list[str] = []
        self._forces.clear()
        self.use_map(self.fixed_map)

    def lay_out(self, choice: MapChoice) -> Layout:
        sides = len(self.letters)
        if choice.layout:
            return fitted(choice.layout, self.scenario, sides, self.route)
        key, gangways = self.scenario_key, choice.gangways
        return lay_out(self.rules, key, choice.seed, choice.table, sides=sides, route=self.route, gangways=gangways)

    @property
    def fixed_map(self) -> MapChoice | None:
        return MapChoice.own(scenario_layout(self.scenario), "the scenario's own") if self.scenario.pieces else None

    def shortcomings(self, layout: Layout) -> list[str]:
        return list(shortcomings(layout, self.scenario, len(self.letters), self.rules.team.pilots))

    def use_map(self, choice: MapChoice | None) -> None:
        """A map brings its gangways, and takes them away with it."""
        if self.map:
            self.map, self.gangways, self._layout = None, 0, None
        if choice:
            self._layout = self.lay_out(choice)
            self.map, self.gangways = choice, len(self._layout.of("gangway"))
            if not choice.layout:
                self.table = choice.table

    def set_gangways(self, count: int) -> None:
        """A map is laid out again with that many. Raises `PikeError` if it then has fewer, or is a fixed one."""
        if not self.map:
            self.gangways = count
            return
        if self.map.layout:
            raise PikeError(
                f"This map is a fixed one. Press {key_now('m', 'pike_setup')} and edit it to change its gangways"
            )
        self.use_map(self.map._replace(gangways=count))
        if self.gangways < count:
            room = counted(self.gangways, "gangway")
            raise PikeError(f"This map has room for {room}. Press {key_now('m', 'pike_setup')} to see why")

    @property
    def seated_bots(self) -> dict[str, str]:
        return {letter: self.bots[letter] for letter in self.letters if self.on_board and letter in self.bots}

    def seat_bots(self, bots: dict[str, str]) -> None:
        """A bot needs the board, to know where everything is."""
        self.bots = bots
        self.on_board = self.on_board or bool(bots)

    def leave_board(self) -> None:
        """Its bots are kept for a return to it."""
        self.on_board = False
        if self.map == self._boards_own:
            self.use_map(None)

    def furnish_board(self) -> None:
        """Give the board a map, if it has none. Raises `PikeError` if none fits."""
        if self.on_board and not self.map:
            self._boards_own = self.fixed_map or MapChoice(new_seed(), self.scenario.table, self.gangways or None)
            players_table = self.table
            self.use_map(self._boards_own)
            self.table = players_table

    def follow_map(self) -> bool:
        """Lay the map out again if the sides or the route have changed it, and say whether they have."""
        choice, before = self.map, self._layout
        try:
            if not choice or self.lay_out(choice) == before:
                return False
            self.use_map(choice)
        except PikeError:
            self.use_map(None)
        return choice != self._boards_own

    def choose_rules(self, rules: Rules) -> list[FieldedTeam]:
        """Returns the teams that these rules do not allow, whose sides now have generated ones."""
        # A force of a scenario's own size is cut or filled when it is next needed.
        misfits = {
            letter: team
            for letter, team in self.teams.items()
            if (fits(self.rules, team) and not fits(rules, team))
            or any(pilot.style not in rules.styles for pilot in team.pilots)
        }
        self.rules = rules
        self.choose_scenario(self.scenario_key)
        for letter in misfits:
            self.generate(letter)
        return list(misfits.values())

    @property
    def letters(self) -> list[str]:
        """The sides in play."""
        roles = self.scenario.roles
        return list(takewhile(lambda letter: not roles[letter].optional or letter in self.teams, roles))

    @property
    def spare_letter(self) -> str | None:
        return next((letter for letter in self.scenario.roles if letter not in self.letters), None)

    def rivals(self, letter: str) -> list[FieldedTeam]:
        return [team for other, team in (self.teams | self._forces).items() if other != letter]

    def side(self, letter: str) -> FieldedTeam | None:
        """Who plays this side. Where the scenario fixes the forces, a team lends them its names."""
        role, team = self.scenario.roles[letter], self.teams.get(letter)
        size = role.size(self.rules.team.pilots)
        if not role.forces:
            if team and len(team.pilots) != size and letter not in self._forces:
                team = self.suggest.some_of(team, size) if team.pilots in self._generated else team
                self._forces[letter] = resized(self.rules, team, size, self.rivals(letter), self.suggest)
            return self._forces.get(letter, team)
        if letter not in self._forces:
            rivals = self.rivals(letter)
            team = team or FieldedTeam(role.role or f"Side {letter}", marker=free_marker(rivals))
            pilots = self.suggest.pilots(role.forces, pilot_names(rivals), pilot_names([team]))
            self._forces[letter] = replace(team, pilots=pilots)
        return self._forces[letter]

    def sides(self) -> dict[str, FieldedTeam]:
        return {letter: team for letter in self.letters if (team := self.side(letter))}

    def starters(self) -> list[str]:
        """The ids of the units that are on the table from the start."""
        turns = {letter: self.scenario.roles[letter].arrivals(self.rules.team.pilots)[0] for letter in self.letters}
        return [f"{letter}{n}" for letter in turns for n, turn in enumerate(turns[letter], 1) if not turn]

    def seat(self, letter: str, team: FieldedTeam) -> None:
        self._forces.pop(letter, None)
        self.teams[letter] = replace(team, marker=free_marker(self.rivals(letter), team.marker))

    def name_forces(self, letter: str, team: FieldedTeam) -> None:
        if self.scenario.roles[letter].optional:
            self.teams.setdefault(letter, team)
        self._forces[letter] = team

    def generate(self, letter: str) -> None:
        self.seat(letter, self.suggest.team(self.rules, self.rivals(letter)))
        self._generated.append(self.teams[letter].pilots)

    def remove(self, letter: str) -> None:
        """Later sides move up."""
        self.teams.pop(letter)
        self.bots.pop(letter, None)
        self._forces.pop(letter, None)
        if letter < max(self.teams, default=""):
            self._move({other: chr(ord(other) - 1) if other > letter else other for other in self.teams})
        self.roofs = [unit for unit in self.roofs if unit in self.starters()]

    def swap(self) -> None:
        """Each team moves on one side."""
        letters = self.letters
        self._move({other: other for other in self.teams} | dict(zip(letters, letters[1:] + letters[:1], strict=True)))

    def _move(self, to: dict[str, str]) -> None:
        self.teams = {to[letter]: team for letter, team in self.teams.items()}
        self.bots = {to.get(letter, letter): level for letter, level in self.bots.items()}
        moved = [to[unit[0]] + unit[1:] for unit in self.roofs if unit[0] in to]
        self.roofs = [unit for unit in self.starters() if unit in moved]
        self._forces.clear()

    def setup(self) -> Setup:
        teams = tuple(self.sides().values())
        # By exact spelling, since an older league may have two spellings of one name, and they must be able to meet.
        names = [team.name.casefold() for team in teams]
        if twice := next((team for team in teams if names.count(team.name.casefold()) > 1), None):
            raise PikeError(f"Two sides are called {quoted(twice.name)}. Change one of them")
        setup = Setup(self.scenario_key, teams, self.turns, self.gangways, self.route or None, tuple(self.roofs))
        self.furnish_board()
        setup = replace(setup, layout=self._layout, on_board=self.on_board)
        starting_state(self.rules, setup)
        return setup
