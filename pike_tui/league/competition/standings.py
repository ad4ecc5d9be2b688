"""The league table."""

from dataclasses import dataclass, field
from itertools import groupby, pairwise

from pike_tui.league.competition.achievements import tallies
from pike_tui.league.model import League, Result, Season

TIE_BREAKS = ("head to head", "knock-outs", "damage", "name")


@dataclass
class Standing:
    team: str
    name: str
    form: list[str] = field(default_factory=list)
    """W, D or L for every match, oldest first."""
    points: int = 0
    knock_outs_for: int = 0
    knock_outs_against: int = 0
    damage_for: int = 0
    damage_against: int = 0
    honour_points: int = 0
    """For the whole season, play-offs included."""
    decided_by: str = ""
    """The tie-break that settled its place, if it is level on points with another."""
    withdrawn: bool = False

    @property
    def played(self) -> int:
        return len(self.form)

    @property
    def won(self) -> int:
        return self.form.count("W")

    @property
    def drawn(self) -> int:
        return self.form.count("D")

    @property
    def lost(self) -> int:
        return self.form.count("L")


def knock_outs(result: Result, team: str) -> int:
    """How many of the other side went out: by their fates if those were noted, or else by the credits."""
    enemy = result.against(team)
    own = result.part(team).line_up
    if enemy.conceded:
        return len(enemy.line_up or own)
    credited = sum(seat.figures.knock_outs for seat in own)
    if any(seat.fate != "in" or seat.wear for seat in enemy.line_up):
        return sum(seat.fate != "in" for seat in enemy.line_up)
    return credited


def damage(result: Result, team: str) -> int:
    own, enemy = result.part(team).line_up, result.against(team).line_up
    dealt = sum(seat.figures.dealt for seat in own)
    # In a match that was not tracked, players may have noted only what each side took.
    return dealt if dealt or result.tracked else sum(seat.figures.taken for seat in enemy)


def table_results(league: League, season: Season) -> list[Result]:
    play_offs = {fixture.id for fixture in season.fixtures if fixture.stage != "league"}
    return [r for r in league.in_order(season) if r.counts and r.contested and r.fixture not in play_offs]


def standings(league: League, season: Season | None = None, results: list[Result] | None = None) -> list[Standing]:
    """Best first. Given `results`, only those are counted."""
    season = season or league.season
    results = table_results(league, season) if results is None else results
    rules = league.rulebooks[season.rules].season
    points = {"W": rules.win, "D": rules.draw, "L": 0}
    rows = {team: Standing(team, league.teams[team].name, withdrawn=team in season.withdrawn) for team in season.teams}
    for result in results:
        for team, enemy in (result.teams, result.teams[::-1]):
            if row := rows.get(team):
                row.form.append(result.outcome(team))
                row.points += points[row.form[-1]]
                row.knock_outs_for += knock_outs(result, team)
                row.knock_outs_against += knock_outs(result, enemy)
                row.damage_for += damage(result, team)
                row.damage_against += damage(result, enemy)
    earned = tallies(league, season)
    for row in rows.values():
        row.honour_points = earned[row.team].points.total()
    shown = [row for row in rows.values() if row.played or league.teams[row.team].shelf != "deleted"]
    by_points = groupby(sorted(shown, key=lambda row: -row.points), key=lambda row: row.points)
    return [row for _, level in by_points for row in _break_tie(list(level), results, points)]


def _break_tie(level: list[Standing], results: list[Result], points: dict[str, int]) -> list[Standing]:
    if len(level) == 1:
        return level
    among = dict.fromkeys((row.team for row in level), 0)
    for result in results:
        if all(team in among for team in result.teams):
            for team in result.teams:
                among[team] += points[result.outcome(team)]

    def key(row: Standing) -> tuple[int, int, int, str]:
        knock_out_gap, damage_gap = row.knock_outs_for - row.knock_outs_against, row.damage_for - row.damage_against
        return -among[row.team], -knock_out_gap, -damage_gap, row.name.casefold()

    level.sort(key=key)
    for upper, lower in pairwise(level):
        differ = (name for name, a, b in zip(TIE_BREAKS, key(upper), key(lower), strict=True) if a != b)
        if upper.played and lower.played:
            upper.decided_by = lower.decided_by = next(differ, TIE_BREAKS[-1])
    return level
