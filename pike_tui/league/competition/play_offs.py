"""The play-offs, and who is champion."""

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted
from pike_tui.league.competition.schedule import league_scenarios, open_fixtures
from pike_tui.league.competition.standings import damage, knock_outs, standings
from pike_tui.league.model import Fixture, League, Result, Season, Stage


def bracket(season: Season, stage: Stage | None = None) -> list[Fixture]:
    return [fixture for fixture in season.fixtures if fixture.stage != "league" and stage in (None, fixture.stage)]


def start_play_offs(league: League, teams: int) -> None:
    season = league.season
    if teams not in (2, 4):
        raise PikeError("The play-offs are for the top 2 or the top 4")
    if len(season.playing) < teams:
        raise PikeError(f"That needs {teams} teams, and the season has {len(season.playing)}")
    _clear_bracket(league)
    if left := open_fixtures(league):
        raise PikeError(f"The play-offs wait for {counted(len(left), 'fixture')} to be played or forfeited")
    season.seeds = _top(league, season, teams)
    keep_bracket(league, season)


def planned_play_offs(league: League) -> int:
    """How many teams go into play-offs that are still to start. Withdrawals can shrink them, or leave none."""
    season = league.season
    if season.seeds:
        return 0
    return next((teams for teams in (4, 2) if teams <= min(season.play_offs, len(season.playing))), 0)


def start_planned_play_offs(league: League) -> None:
    """They start as soon as the round robin is over."""
    if (teams := planned_play_offs(league)) and league.season.legs and not open_fixtures(league):
        start_play_offs(league, teams)


def cancel_play_offs(league: League) -> None:
    _clear_bracket(league)
    league.season.play_offs = 0


def _clear_bracket(league: League) -> None:
    season = league.season
    if any(fixture.id in league.decided() for fixture in bracket(season)):
        raise PikeError("A play-off match has been played. Void it first")
    season.seeds, season.fixtures = [], [fixture for fixture in season.fixtures if fixture.stage == "league"]


def _top(league: League, season: Season, teams: int) -> list[str]:
    order = [row.team for row in standings(league, season)]
    return [team for team in order if team not in season.withdrawn or team in season.seeds][:teams]


def goes_through(season: Season, result: Result) -> tuple[str, str]:
    """The winner of a tie, and what decided it if the match did not."""
    if result.winner:
        return result.winner, ""
    for name, score in (("knock-outs", knock_outs), ("damage", damage)):
        scores = {team: score(result, team) for team in result.teams}
        if len(set(scores.values())) > 1:
            return max(scores, key=scores.__getitem__), name
    return min(result.teams, key=[*season.seeds, *result.teams].index), "the higher seed"


def _finalists(league: League, season: Season) -> list[str]:
    if len(season.seeds) == 2:
        return season.seeds
    results = [league.decided().get(fixture.id) for fixture in bracket(season, "semi-final")]
    through = [goes_through(season, result)[0] for result in results if result]
    return sorted(through, key=[*season.seeds, *through].index) if len(through) == 2 else []


def keep_bracket(league: League, season: Season) -> None:
    """Update the seeds and the unplayed ties to agree with the results so far."""
    if not season.seeds:
        return
    decided = league.decided()
    if not any(fixture.id in decided for fixture in bracket(season)):
        season.seeds = _top(league, season, len(season.seeds))
    seeds = season.seeds
    if len(seeds) == 4:
        _set_ties(league, season, "semi-final", [(seeds[0], seeds[3]), (seeds[1], seeds[2])])
    finalists = _finalists(league, season)
    _set_ties(league, season, "final", [(finalists[0], finalists[1])] if finalists else [])


def _set_ties(league: League, season: Season, stage: Stage, pairs: list[tuple[str, str]]) -> None:
    ties = bracket(season, stage)
    if any(tie.id in league.decided() for tie in ties) or [set(tie.teams) for tie in ties] == list(map(set, pairs)):
        return
    season.fixtures = [fixture for fixture in season.fixtures if fixture.stage != stage]
    earlier = [fixture.round for fixture in season.fixtures if fixture.stage != "final"]
    # A tie needs a scenario that is the same for both sides. The last one listed is the least often drawn.
    scenario = next((s.key for s in reversed(league_scenarios(league)) if not s.roles), "")
    season.fixtures += [
        Fixture(round=max(earlier, default=0) + 1, home=home, away=away, scenario=scenario, stage=stage)
        for home, away in pairs
    ]


def bracket_problems(league: League, season: Season) -> list[str]:
    problems = []
    if season.seeds and season.seeds != _top(league, season, len(season.seeds)):
        problems.append(f"Season {season.number}'s play-offs began with seeds that the table no longer gives")
    if any(set(final.teams) != set(_finalists(league, season)) for final in bracket(season, "final")):
        problems.append(f"Season {season.number}'s final was played by a team that no longer wins its semi-final")
    return problems


def champion(league: League, season: Season) -> str | None:
    """Who won the final, or with no play-offs who tops the table. None while that is still open."""
    decided = league.decided()
    if season.seeds:
        finals = [decided[final.id] for final in bracket(season, "final") if final.id in decided]
        return goes_through(season, finals[0])[0] if finals else None
    if season is league.season and (not season.legs or open_fixtures(league) or planned_play_offs(league)):
        return None
    return next((row.team for row in standings(league, season) if row.played and not row.withdrawn), None)


def is_over(league: League, season: Season) -> bool:
    return season is not league.season or champion(league, season) is not None


def takes_new_teams(league: League) -> bool:
    """Once the play-offs have begun or there is a champion, a new team waits for next season."""
    return not league.season.seeds and not is_over(league, league.season)
