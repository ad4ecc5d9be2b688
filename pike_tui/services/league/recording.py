"""Recording a result in its league, whether it was tracked, scripted or typed, in the app or by a command."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from hashlib import sha256

import msgspec

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import original_id
from pike_tui.common.names import same_name
from pike_tui.common.text import quoted
from pike_tui.engine.match import Match
from pike_tui.league import results
from pike_tui.league.competition.schedule import find_fixture
from pike_tui.league.model import League, Result
from pike_tui.league.organising import clean_note
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import find_team, guest_team
from pike_tui.league.seasons import problems, tidy, would_upset
from pike_tui.league.tracked import fill_in
from pike_tui.services.league.leagues import Leagues
from pike_tui.services.league.result_draft import ResultDraft
from pike_tui.services.play.saving import FinishedMatch
from pike_tui.storage.files import stamp
from pike_tui.storage.links import check_link, current_link
from pike_tui.storage.matches import LeagueLink, MatchFile, MatchInfo
from pike_tui.storage.waiting import BRIEFLY, WouldWait, waiting_at_most


def record_tracked(leagues: Leagues, finished: FinishedMatch) -> str:
    """Returns why the league could not take it, or nothing. It is safe to repeat.

    It waits briefly for the league's lock, so a screen calls it on another thread.
    """
    if finished.link.league in leagues.store.deleted.ids():
        return "Its league is deleted, and takes no results until it is restored"
    if not stamp(leagues.store.path(finished.link.league)):
        return f"Its league is missing from {leagues.store.folder}, and takes the result once it is put back"
    try:
        with waiting_at_most(BRIEFLY), leagues.change(finished.link.league) as league:
            record_match(league, *finished)
    except WouldWait:
        return "Another copy of pike is busy with the league"
    except PikeError as error:
        return str(error)
    return ""


def ending(result: Result) -> str:
    """A fingerprint of how a match went, whatever was decided or renamed afterwards."""
    sides = [
        (result.outcome(p.team), p.conceded, [(s.figures, s.fate, s.wear) for s in p.line_up]) for p in result.parts
    ]
    return sha256(msgspec.json.encode(sides)).hexdigest()[:12]


def tracked_upsets(leagues: Leagues, finished: FinishedMatch) -> list[str]:
    """What recording it would do to a finished season. Any fault is left for `record_tracked` to report."""
    try:
        return would_upset(leagues.read(finished.link.league), lambda league: record_match(league, *finished))
    except PikeError:
        return []


def record_match(league: League, match: Match, match_id: str, link: LeagueLink, played: date | None = None) -> Result:
    """`played` is the day that the match began, if that may not be today."""
    check_link(league, match, match_id, link)
    saved_link, link = link, current_link(league, match, link)
    teams = list(link.teams.values())
    season = league.seasons[min(link.season, len(league.seasons)) - 1]
    result = results.new_result(league, teams)
    result.id, result.season, result.rules, result.friendly = match_id, season.number, link.rules, link.friendly
    result.played, result.bot_play = played or result.played, link.bot_play
    # The fixtures may have been drawn again since it began.
    fits = [f.id for f in season.fixtures if set(f.teams) == set(teams) and not link.friendly]
    still_open = [fixture for fixture in fits if fixture not in league.decided()]
    result.fixture = link.fixture if link.fixture in fits else next(iter(still_open), "")
    known = {unit: pilot for unit, pilot in link.pilots.items() if pilot in league.teams[link.teams[unit[0]]].pilots}
    fill_in(league, result, match, link.teams, known)
    if earlier := league.result(match_id):
        results.keep_decisions(earlier, result)
        result.fixture = earlier.fixture
        saved_link.earlier_endings = sorted({*link.earlier_endings, ending(earlier)} - {ending(result)})
    elif twin := next((r for r in league.results if original_id(r.id) == original_id(match_id) and not r.void), None):
        # Two versions of one match count once. The other is kept, void.
        results.keep_decisions(twin, result)
        result.fixture, twin.void = twin.fixture, True
    elif holder := league.decided().get(result.fixture):
        # It was given some other result while this was being played. That one is kept, void.
        holder.void = True
    results.record(league, result)
    return result


@contextmanager
def only_if_recorded(file: MatchFile) -> Iterator[None]:
    """Discard the match's file if the block fails."""
    try:
        yield
    except PikeError:
        with suppress(PikeError):
            if file.path.exists():
                file.discard()
        raise


def keep_journal(leagues: Leagues, match: Match, info: MatchInfo) -> None:
    """Call it before the league is saved: after a crash between the two, this is merely a saved match."""
    from pike_tui.services.play.session import begin

    session = begin(leagues.matches, match, info)
    session.close()
    if session.unsaved:
        raise PikeError(session.unsaved)


def record_typed(
    leagues: Leagues,
    league_id: str,
    names: tuple[str, str],
    *,
    winner: str | None = None,
    forfeits: Sequence[str] = (),
    replace: bool = False,
    guest: str | None = None,
    played: date | None = None,
    note: str | None = None,
) -> tuple[League, Result]:
    """With no winner and no forfeit, a draw. `replace` corrects the two teams' latest result, keeping its figures."""
    with leagues.change(league_id) as league:
        if guest is not None:
            if not any(same_name(guest, name) for name in names):
                raise PikeError(f"The guest, {quoted(guest)}, must be one of the two teams")
            guest_team(league, guest)
        first, second = (find_team(league, name).id for name in names)
        won = None if winner is None else find_team(league, winner).id
        if replace:
            result = results.latest_result(league, first, second)
        else:
            result = results.blank_result(league, first, second, leagues.random, leagues.namer)
            if played and played != result.played and (played < result.played or result.follows):
                # Recording fills in whoever was fit on that day.
                for part in result.parts:
                    part.line_up = []
        results.set_date(result, played or result.played)
        if note is not None:
            result.note = clean_note(note)
        results.set_outcome(league, result, won, [find_team(league, name).id for name in forfeits])
        results.record(league, result)
    return league, result


def record_forfeit(leagues: Leagues, league: League, fixture_id: str, teams: Sequence[str]) -> None:
    fixture = find_fixture(league, fixture_id)
    results.get_ready(league, fixture.teams, fixture, leagues.random, leagues.namer)
    result = results.new_result(league, fixture.teams, fixture)
    results.set_outcome(league, result, forfeits=teams)
    results.record(league, result)


def record_form(league: League, draft: ResultDraft) -> list[str]:
    """Record what was typed into the result form. Returns the earlier decisions that this undermines."""
    for team in draft.result.teams:
        # A new guest enters the league with its first result.
        league.teams.setdefault(team, draft.league.teams[team])
    before = problems(league, LeagueState(league))
    results.record(league, draft.finished(league))
    tidy(league)
    return [text for text in problems(league, LeagueState(league)) if text not in before]
