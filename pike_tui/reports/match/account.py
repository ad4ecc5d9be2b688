"""A short account of a match, for the news of a round."""

from dataclasses import dataclass

from pike_tui.common.text import listed
from pike_tui.engine.match import Match
from pike_tui.league.competition.play_offs import goes_through
from pike_tui.league.model import League, Result
from pike_tui.league.pilots.careers import most_valuable
from pike_tui.reports.league.names import present_name, with_present_names
from pike_tui.reports.league.result import valuable_note
from pike_tui.reports.match.moments import key_moments

_MOMENTS = 5


@dataclass(frozen=True)
class Account:
    result: Result
    verdict: str
    """Who won and how, and who will miss matches for it."""
    star: str
    moments: list[str]
    """In order. Empty for a match with no journal."""


def account_of(league: League, result: Result, match: Match | None) -> Account:
    star = ""
    for part in result.parts:
        for seat in part.line_up:
            if seat is most_valuable(league, result):
                note = valuable_note(present_name(league, seat), league.teams[part.team].name, seat.figures)
                star = f"MVP: {note.text}"
    chosen = key_moments(with_present_names(match, league, result), _MOMENTS) if match else []
    moments = [f"Turn {moment.turn}: {moment.text}" for moment in chosen if moment.turn]
    return Account(result, " ".join([_outcome(league, result), *_losses(league, result)]), star, moments)


def _outcome(league: League, result: Result) -> str:
    how = "by forfeit" if result.kind == "forfeit" else result.how
    said = f"{league.teams[result.winner].name} win" if result.winner else "No winner"
    said = f"{said}: {how}." if how else f"{said}."
    season = league.seasons[result.season - 1]
    if not result.winner and any(f.id == result.fixture and f.stage != "league" for f in season.fixtures):
        team, why = goes_through(season, result)
        said += f" {league.teams[team].name} take the tie on {why}."
    return said


def _losses(league: League, result: Result) -> list[str]:
    killed, injured = [], []
    for part in result.parts:
        for seat in part.line_up:
            if seat.fate == "killed":
                killed.append(present_name(league, seat))
            elif (injury := part.injuries.get(seat.pilot)) and injury.misses:
                injured.append(present_name(league, seat))
    return [f"{what}: {listed(names)}." for what, names in (("Killed", killed), ("Injured", injured)) if names]
