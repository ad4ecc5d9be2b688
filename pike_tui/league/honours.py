"""Leader boards, awards, the hall of fame and the memorial."""

from collections.abc import Callable
from dataclasses import dataclass

from pike_tui.league.competition.play_offs import champion
from pike_tui.league.model import Season
from pike_tui.league.pilots.careers import Career, LeagueState, Outing

LEADER_BOARDS: dict[str, Callable[[Outing], int]] = {
    "Knock-outs": lambda outing: outing.seat.figures.knock_outs,
    "Damage": lambda outing: outing.seat.figures.dealt,
    "Most valuable": lambda outing: outing.most_valuable,
    "Falls survived": lambda outing: outing.seat.figures.falls_survived,
    "Criticals": lambda outing: outing.seat.figures.criticals,
    "Experience": lambda outing: outing.experience,
}
AWARDS = {
    "Most knock-outs": "Knock-outs",
    "Most damage": "Damage",
    "Most valuable": "Most valuable",
    "Most falls survived": "Falls survived",
}


@dataclass(frozen=True)
class Leader:
    pilot: str
    name: str
    team: str
    """The team's name."""
    score: int


@dataclass(frozen=True)
class SeasonHonours:
    """One season in the hall of fame. Pilots who tie for first place share the award."""

    season: Season
    champion: str | None
    awards: dict[str, list[Leader]]


def leaders(league_state: LeagueState, board: str, season: int | None = None) -> list[Leader]:
    """Everyone who has scored, best first, in one season or in all."""
    found = []
    for career in league_state.careers.values():
        team = league_state.league.teams[career.team]
        pilot, score = team.pilots[career.pilot], sum(map(LEADER_BOARDS[board], career.played(season)))
        if score and "deleted" not in (pilot.shelf, team.shelf):
            found.append(Leader(pilot.id, pilot.name, team.name, score))
    return sorted(found, key=lambda leader: (-leader.score, leader.name.casefold()))


def awards(league_state: LeagueState, season: Season) -> dict[str, list[Leader]]:
    boards = {award: leaders(league_state, board, season.number) for award, board in AWARDS.items()}
    return {award: [row for row in rows if row.score == rows[0].score] for award, rows in boards.items() if rows}


def hall_of_fame(league_state: LeagueState) -> list[SeasonHonours]:
    """Every season that is over, latest first."""
    league = league_state.league
    seasons = (SeasonHonours(s, champion(league, s), awards(league_state, s)) for s in reversed(league.seasons))
    return [honours for honours in seasons if honours.champion or honours.season is not league.season]


def memorial(league_state: LeagueState) -> list[Career]:
    """The dead, in the order that they fell."""
    league = league_state.league
    dead = [c for c in league_state.careers.values() if c.died and league.pilot(c.pilot).shelf != "deleted"]
    return sorted(dead, key=lambda career: (career.died.season, career.died.played) if career.died else ())
