"""PIKE in a league: rosters, and what a FENRIR carries from match to match."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as replace_line
from random import Random

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, listed, one_of, quoted
from pike_tui.engine.notation.lines import Line
from pike_tui.games.campaign import Fate, Recruit, Rival, ScenarioInfo, Supply, Terms, Wear
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.rivals import rivals
from pike_tui.games.pike.ruleset.shape import ATTRIBUTES, Rules, Style
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.games.pike.state import Gun, State, Unit


def _style(rules: Rules, recruit: Recruit) -> Style:
    if recruit.kind not in rules.styles:
        raise PikeError(f"{recruit.name} has a style that these rules do not, {quoted(recruit.kind)}")
    return rules.styles[recruit.kind]


def _tell_criticals(names: Sequence[str]) -> str:
    return f"{'a critical' if len(names) == 1 else 'criticals'} ({listed(names)})"


class PikeCampaign:
    member = "pilot"
    terms = Terms(
        hit="Hit",
        hits="Hits",
        kind="style",
        shots="shots fired",
        out="knocked out",
        criticals="Criticals",
        crits="Crits",
        tell_criticals=_tell_criticals,
        honour_points="Achievement points",
        member_key="pilot",
        kind_key="style",
        honour_points_key="achievement_points",
        falls=True,
        deaths=True,
        cards=False,
    )

    def check_roster(self, rules: Rules, recruits: Sequence[Recruit]) -> list[Recruit]:
        if len(recruits) != rules.team.pilots:
            raise PikeError(f"A team has {counted(rules.team.pilots, 'pilot')}, not {len(recruits)}")
        return [replace(recruit, kind=one_of(recruit.kind, "style", rules.styles)) for recruit in recruits]

    def kinds(self, rules: Rules) -> dict[str, str]:
        return {key: style.title for key, style in rules.styles.items()}

    def attributes(self, rules: Rules, recruit: Recruit) -> dict[str, int]:
        style = _style(rules, recruit)
        figures = {name: getattr(style, name) + recruit.bonuses.get(name, 0) for name in ATTRIBUTES}
        return {name: value if name == "targeting" else max(0, value) for name, value in figures.items()}

    def unworn(self, rules: Rules, recruit: Recruit) -> Wear:
        style, full = _style(rules, recruit), rules.shooting.ammunition
        return Wear(style.hits, style.hits, tuple(Supply(kind, full, full) for kind in style.guns))

    def lasting_criticals(self, rules: Rules) -> list[str]:
        return [name for name, critical in rules.criticals.rows.items() if critical.lasts]

    def scenarios(self, rules: Rules) -> list[ScenarioInfo]:
        found = []
        for key, scenario in rules.scenarios.items():
            roles = tuple(role.role for role in scenario.roles.values() if role.role)
            found.append(ScenarioInfo(key, scenario.title, roles, friendly=not scenario.suits_teams(rules.team.pilots)))
        return found

    def scenario_of(self, state: State) -> str:
        return state.scenario

    def enlist(self, rules: Rules, opening: Sequence[Line], side: Line, recruits: Sequence[Recruit]) -> list[Line]:
        named = [word.lower() for line in opening if line.verb == "scenario" for word in line.words]
        if any(scenario.friendly and scenario.key in named for scenario in self.scenarios(rules)):
            return [side]
        styles = [recruit.kind for recruit in recruits]
        if [word.lower() for word in side.words[2:]] not in ([], styles):
            raise PikeError(f"The league has this team as {' '.join(styles)}. Leave the styles out")
        return [replace_line(side, words=[*side.words[:2], *styles])]

    def carry_over(self, rules: Rules, start: State, side: str, recruits: Sequence[Recruit]) -> State:
        self.check_roster(rules, recruits)
        units = dict(start.units)
        for unit, recruit in zip(start.left(side), recruits, strict=True):
            units[unit.id] = self.fielded(rules, unit, recruit)
        return replace(start, units=units)

    def fielded(self, rules: Rules, unit: Unit, recruit: Recruit) -> Unit:
        wear = recruit.wear or self.unworn(rules, recruit)
        allowed = {gun.kind for gun in unit.guns}
        guns = tuple(Gun(gun.kind, gun.ammo, gun.lost) for gun in wear.guns if gun.kind in allowed)
        unit = replace(unit, name=recruit.name, hits=wear.hits, guns=guns, criticals=wear.criticals)
        return replace(unit, **self.attributes(rules, recruit))

    def outcome(self, rules: Rules, unit: Unit) -> tuple[str, Fate, Wear]:
        guns = tuple(Supply(gun.kind, gun.ammo, rules.shooting.ammunition, gun.lost) for gun in unit.guns)
        fate: Fate = "out" if unit.destroyed or not unit.hits else "in"
        return unit.style, "killed" if unit.killed else fate, Wear(unit.hits, unit.max_hits, guns, unit.criticals)

    def honours(self, rules: Rules, state: State, side: str) -> dict[str, int]:
        return {}

    def possible_honours(self, rules: Rules) -> dict[str, int]:
        return {}

    def rivals(self, rules: Rules, random: Random) -> Iterator[Rival]:
        return rivals(rules, random)

    def on_board(self, rules: Rules, scenario: str, teams: Sequence[Rival], seed: int, longest: int) -> State:
        fielded = tuple(
            FieldedTeam(team.name, tuple(FieldedPilot(one.name, one.kind) for one in team.recruits), team.marker)
            for team in teams
        )
        turns, layout = rules.scenarios[scenario].turns or longest, lay_out(rules, scenario, seed, sides=len(teams))
        return starting_state(rules, Setup(scenario, fielded, turns, layout=layout, on_board=True))
