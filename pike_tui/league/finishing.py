"""A finished season stands: keeping what it was judged by, and telling what a correction does to it."""

from typing import NamedTuple

from pike_tui.common.text import listed
from pike_tui.league.competition.play_offs import is_over
from pike_tui.league.competition.standings import judged_by, standings
from pike_tui.league.honours import award_winners, fingerprint, hall_of_fame
from pike_tui.league.model import League
from pike_tui.league.pilots.careers import LeagueState


def keep_finals(league: League) -> None:
    """Bring each season's `final` up to date. It uses no clock and no dice, so any two copies agree on it."""
    league_state = None
    for season in league.seasons:
        final = judged_by(league, season)
        if final.awards is not None or is_over(league, season):
            if final.results != (results := fingerprint(league, season)):
                league_state = league_state or LeagueState(league)
                final.results, final.awards = results, award_winners(league_state, season)
            season.final = final
        else:
            season.final = final if season.seeds else None


class SeasonVerdict(NamedTuple):
    """How a season ended, by ids."""

    order: list[str]
    champion: str | None
    awards: dict[str, set[str]]


def verdicts(league: League) -> dict[int, SeasonVerdict]:
    """For each season that is over, by its number."""
    if not any(is_over(league, season) for season in league.seasons):
        return {}
    return {
        honours.season.number: SeasonVerdict(
            [row.team for row in standings(league, honours.season)],
            honours.champion,
            {award: {holder.pilot for holder in holders} for award, holders in honours.awards.items()},
        )
        for honours in hall_of_fame(LeagueState(league))
    }


def upsets(before: dict[int, SeasonVerdict], league: League) -> list[str]:
    """A sentence for each way in which a finished season now differs from its verdict `before`."""
    said, after = [], verdicts(league) if before else {}
    for number, was in before.items():
        if number in after:
            said += _differences(league, f"Season {number}", was, after[number])
        else:
            said.append(f"Season {number} is open again, so {_team(league, was.champion)} are no longer its champions.")
    return said


def _team(league: League, team: str | None) -> str:
    return league.teams[team].name if team else "no one"


def _pilots(league: League, pilots: set[str]) -> str:
    return listed(sorted(league.pilot(pilot).name for pilot in pilots)) if pilots else "no one"


def _differences(league: League, season: str, was: SeasonVerdict, now: SeasonVerdict) -> list[str]:
    said = []
    if was.champion != now.champion:
        said.append(f"{season}'s title goes from {_team(league, was.champion)} to {_team(league, now.champion)}.")
    if was.order != now.order:
        moved = [(place, team) for place, team in enumerate(now.order, 1) if was.order[place - 1 : place] != [team]]
        places = ", ".join(f"{place} {_team(league, team)}" for place, team in moved)
        said.append(f"{season}'s order changes: {places}." if places else f"{season}'s order changes.")
    for award in was.awards | now.awards:
        old, new = was.awards.get(award, set()), now.awards.get(award, set())
        if old != new:
            said.append(f"{season}'s {award} award goes from {_pilots(league, old)} to {_pilots(league, new)}.")
    return said
