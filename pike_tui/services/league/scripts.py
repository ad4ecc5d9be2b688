"""Playing a match script into a league."""

from dataclasses import dataclass
from pathlib import Path

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.reading import read_text
from pike_tui.common.text import quoted
from pike_tui.engine.notation.lines import Line, on_line
from pike_tui.engine.notation.script import split_script
from pike_tui.games.catalogue import game_called
from pike_tui.league.model import League
from pike_tui.league.pilots.after_match import left_waiting
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import find_team, guest_team
from pike_tui.services.league.fielding import bring_up_to_date, fielded_start, is_friendly, roster
from pike_tui.services.league.leagues import Leagues
from pike_tui.services.league.recording import keep_journal, only_if_recorded, record_match
from pike_tui.services.play.scripts import Played, open_script, play_from
from pike_tui.storage.matches import MatchInfo


@dataclass(frozen=True)
class Recorded(Played):
    waiting: list[str]
    """The teams whose after-match steps are left waiting."""
    id: str


def play_into_league(
    leagues: Leagues, league_id: str, path: Path, *, guest: str = "", friendly: bool = False
) -> Recorded:
    """Record the finished match, all or nothing. It is played under the league's rules, whichever it names."""
    text = read_text(path)
    info = MatchInfo()
    with only_if_recorded(leagues.matches.file(info.id)), leagues.change(league_id) as league:
        with errors_at(path):
            rules, lines = open_script(text, path.parent)
            if rules.game != league.game:
                raise PikeError(f"it is a match of {rules.game}, and {league.name} plays {league.game}")
            visitor = guest_team(league, guest) if guest else None
            played = _play(leagues, league, lines, info, friendly)
            if visitor and info.league and visitor.id not in info.league.teams.values():
                raise PikeError(f"no side line names the guest, {quoted(guest)}")
        keep_journal(leagues, played.match, info)
    return played


def _play(leagues: Leagues, league: League, lines: list[Line], info: MatchInfo, friendly: bool) -> Recorded:
    game = game_called(league.game)
    opening, actions = split_script(game, lines)
    teams = {}
    for line in opening:
        if line.verb == "side" and len(line.words) > 1:
            with on_line(line.number):
                team = find_team(league, line.words[1])
            teams[line.words[0].upper()], line.words[1] = team.id, team.name
    friendly = friendly or is_friendly(
        league, game.read_setup(league.rules, _enlisted(LeagueState(league), teams, opening))
    )
    fixture, league_state = bring_up_to_date(leagues, league, list(teams.values()), friendly=friendly)
    start = game.read_setup(league.rules, _enlisted(league_state, teams, opening))
    start, link = fielded_start(league, league_state, dict(sorted(teams.items())), start, fixture, friendly=friendly)
    played = play_from(league.rules, start, actions)
    match = played.match
    if not match.state.result:
        raise PikeError("the match is not finished, so there is no result to record")
    result = record_match(league, match, info.id, link)
    link.recorded, info.league = True, link
    return Recorded(match, played.warnings, left_waiting(league, result), result.id)


def _enlisted(league_state: LeagueState, teams: dict[str, str], opening: list[Line]) -> list[Line]:
    """The opening lines with each league team's roster filled in."""
    league, lines = league_state.league, []
    for line in opening:
        team = teams.get(line.words[0].upper(), "") if line.verb == "side" and line.words else ""
        with on_line(line.number):
            recruits = roster(league_state, team) if team else []
            lines += league.campaign.enlist(league.rules, opening, line, recruits) if recruits else [line]
    return lines
