"""The league table."""

from itertools import groupby, pairwise

from msgspec import Struct, field
from msgspec.structs import replace

from pike_tui.league.competition.achievements import tallies
from pike_tui.league.model import FinalStanding, League, Result, Season

TIE_BREAKS = ("head to head", "knock-outs", "damage", "name")


class Standing(Struct):
    team: str
    name: str
    form: list[str] = field(default_factory=list)
    """W, D or L for every match, oldest first."""
    points: int = 0
    """With any adjustments."""
    knock_outs_for: int = 0
    knock_outs_against: int = 0
    damage_for: int = 0
    damage_against: int = 0
    knock_outs_noted: bool = False
    """Whether anyone recorded them, in any of its matches."""
    damage_noted: bool = False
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


def knock_outs_noted(result: Result) -> bool:
    seats = [seat for part in result.parts for seat in part.line_up]
    typed = any(seat.figures.knock_outs or seat.fate != "in" or seat.wear for seat in seats)
    return result.kind == "match" and (result.tracked or typed or any(part.conceded for part in result.parts))


def damage_noted(result: Result) -> bool:
    return result.kind == "match" and (result.tracked or any(damage(result, team) for team in result.teams))


def judged_by(league: League, season: Season) -> FinalStanding:
    """The points, names and absentees that count for a season: today's, or once it has finished, those it had then."""
    if season.final and season.final.awards is not None:
        return season.final
    rules, teams = league.rulebooks[season.rules].season, [league.teams[team] for team in season.teams]
    deleted = [team.id for team in teams if team.shelf == "deleted"]
    deleted += [pilot.id for team in teams for pilot in team.pilots.values() if pilot.shelf == "deleted"]
    today = FinalStanding(
        by_name=[team.id for team in sorted(teams, key=lambda team: team.name.casefold())],
        win=rules.win,
        draw=rules.draw,
        withdrawn=sorted(season.withdrawn),
        deleted=sorted(deleted),
    )
    return replace(today, by_name=season.final.by_name) if season.final else today


def has_table(league: League, season: Season) -> bool:
    """Whether a place means anything. It does not for a lone team, or among opponents who meet only the player."""
    return len(season.teams) > 1 and (bool(season.legs) or not league.personal)


def table_results(league: League, season: Season) -> list[Result]:
    play_offs = {fixture.id for fixture in season.fixtures if fixture.stage != "league"}
    return [r for r in league.in_order(season) if r.counts and r.contested and r.fixture not in play_offs]


def standings(league: League, season: Season | None = None, results: list[Result] | None = None) -> list[Standing]:
    """Best first. Given `results`, only those are counted, with no points adjustments."""
    season = season or league.season
    final = judged_by(league, season)
    points = {"W": final.win, "D": final.draw, "L": 0}
    rows = {team: Standing(team, league.teams[team].name, withdrawn=team in final.withdrawn) for team in season.teams}
    if results is None:
        results = table_results(league, season)
        for adjustment in season.adjustments:
            if row := rows.get(adjustment.team):
                row.points += adjustment.points
    for result in results:
        teams = result.teams
        knocked_out = {team: knock_outs(result, team) for team in teams}
        dealt = {team: damage(result, team) for team in teams}
        for team, enemy in (teams, teams[::-1]):
            if row := rows.get(team):
                row.form.append(result.outcome(team))
                row.points += points[row.form[-1]]
                row.knock_outs_for += knocked_out[team]
                row.knock_outs_against += knocked_out[enemy]
                row.damage_for += dealt[team]
                row.damage_against += dealt[enemy]
                row.knock_outs_noted = row.knock_outs_noted or knock_outs_noted(result)
                row.damage_noted = row.damage_noted or damage_noted(result)
    earned = tallies(league, season)
    for row in rows.values():
        row.honour_points = earned[row.team].points.total()
    shown = [row for row in rows.values() if row.played or row.team not in final.deleted]
    by_points = groupby(sorted(shown, key=lambda row: -row.points), key=lambda row: row.points)
    return [row for _, level in by_points for row in _break_tie(list(level), results, points, final.by_name)]


def _break_tie(
    level: list[Standing], results: list[Result], points: dict[str, int], by_name: list[str]
) -> list[Standing]:
    if len(level) == 1:
        return level
    among = dict.fromkeys((row.team for row in level), 0)
    for result in results:
        first, second = result.parts
        if first.team in among and second.team in among:
            for team in result.teams:
                among[team] += points[result.outcome(team)]

    def key(row: Standing) -> tuple[int, int, int, int]:
        knock_out_gap, damage_gap = row.knock_outs_for - row.knock_outs_against, row.damage_for - row.damage_against
        return -among[row.team], -knock_out_gap, -damage_gap, [*by_name, *among].index(row.team)

    level.sort(key=key)
    for upper, lower in pairwise(level):
        differ = (name for name, a, b in zip(TIE_BREAKS, key(upper), key(lower), strict=True) if a != b)
        if upper.played and lower.played:
            upper.decided_by = lower.decided_by = next(differ, TIE_BREAKS[-1])
    return level
