"""Leader boards, awards, the hall of fame and the memorial."""

from collections.abc import Callable
from hashlib import sha256

import msgspec
from msgspec import Struct

from pike_tui.league.competition.play_offs import champion, is_over
from pike_tui.league.competition.standings import judged_by
from pike_tui.league.model import League, Season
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


class Leader(Struct, frozen=True):
    pilot: str
    name: str
    team: str
    """The team's name."""
    score: int


class SeasonHonours(Struct, frozen=True):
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


def award_winners(league_state: LeagueState, season: Season) -> dict[str, dict[str, int]]:
    """For each award, the pilots who share it and their score, as the results now give them."""
    deleted, won = judged_by(league_state.league, season).deleted, {}
    careers = [c for c in league_state.careers.values() if c.pilot not in deleted and c.team not in deleted]
    for award, board in AWARDS.items():
        scores = {career.pilot: sum(map(LEADER_BOARDS[board], career.played(season.number))) for career in careers}
        if best := max(scores.values(), default=0):
            won[award] = {pilot: best for pilot in sorted(scores) if scores[pilot] == best}
    return won


def fingerprint(league: League, season: Season) -> str:
    """It changes when a correction could change the awards, and not with a note or an after-match decision.

    The exception is the last match's most valuable pilot, who cannot be chosen until that match has ended the season.
    """
    matches = [result for result in league.in_order(season) if result.counts and result.kind == "match"]
    facts = [
        (result.id, result.winner, [(seat.pilot, seat.figures) for part in result.parts for seat in part.line_up])
        for result in sorted(matches, key=lambda result: result.id)
    ]
    return sha256(msgspec.json.encode([facts, matches[-1].chosen_mvp if matches else None])).hexdigest()[:16]


def awards(league_state: LeagueState, season: Season) -> dict[str, list[Leader]]:
    league, final = league_state.league, season.final
    if final and final.awards is not None and final.results == fingerprint(league, season):
        won = final.awards
    else:
        won = award_winners(league_state, season)
    holders = {award: _holders(league_state, won.get(award, {})) for award in AWARDS}
    return {award: rows for award, rows in holders.items() if rows}


def _holders(league_state: LeagueState, scores: dict[str, int]) -> list[Leader]:
    league = league_state.league
    rows = [
        Leader(pilot, league.pilot(pilot).name, league.team_of(pilot).name, scores[pilot])
        for pilot in league_state.careers
        if pilot in scores
    ]
    return sorted(rows, key=lambda leader: leader.name.casefold())


def hall_of_fame(league_state: LeagueState) -> list[SeasonHonours]:
    """Every season that is over, latest first."""
    league = league_state.league
    seasons = [season for season in reversed(league.seasons) if is_over(league, season)]
    return [SeasonHonours(season, champion(league, season), awards(league_state, season)) for season in seasons]


def memorial(league_state: LeagueState) -> list[Career]:
    """The dead, in the order that they fell."""
    league = league_state.league
    dead = [c for c in league_state.careers.values() if c.died and league.pilot(c.pilot).shelf != "deleted"]
    return sorted(dead, key=lambda career: (career.died.season, career.died.played) if career.died else ())
