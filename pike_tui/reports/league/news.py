"""What the poster and the chat message say of a season: how far it has got, and the matches just played or to come."""

from collections.abc import Sequence
from typing import NamedTuple

from pike_tui.common.text import joined
from pike_tui.league.competition.calendar import due_date
from pike_tui.league.competition.play_offs import goes_through, is_over
from pike_tui.league.competition.rounds import rounds_so_far
from pike_tui.league.competition.standings import knock_outs, knock_outs_noted
from pike_tui.league.model import Fixture, League, Result, Season
from pike_tui.reports.league.arrangements import day_text, due_text

LEADING = ("Knock-outs", "Damage", "Most valuable")
"""The leader boards that make the news."""
_LATEST = 6


class Pairing(NamedTuple):
    """A match, played or not, or a bye. The winner is the first of `teams`."""

    teams: tuple[str, ...]
    text: str
    result: Result | None = None
    knock_outs: tuple[int, ...] = ()
    """Empty unless somebody recorded them."""
    scenario: str = ""
    remark: str = ""
    """What `text` says besides the names and who won."""
    won: bool = False

    @property
    def score(self) -> str:
        return "-".join(map(str, self.knock_outs))


class Bulletin(NamedTuple):
    title: str
    note: str
    pairings: list[Pairing]
    played: bool = False
    overdue: bool = False


def how_far(league: League, season: Season) -> str:
    """Such as "Season 2 · round 3 of 7"."""
    last, total = rounds_so_far(league, season).last, max((f.round for f in season.fixtures if _in_robin(f)), default=0)
    if is_over(league, season):
        stage = "final standings"
    elif season.seeds:
        stage = "the play-offs"
    elif last:
        stage = f"round {last[0].round} of {total}"
    else:
        stage = "the story so far" if matches_played(league, season) else "before the first match"
    return f"Season {season.number} · {stage}"


def matches_played(league: League, season: Season) -> list[Result]:
    """With forfeits, oldest first."""
    return [result for result in league.in_order(season) if result.counts and result.contested]


def bulletins(league: League, season: Season) -> list[Bulletin]:
    """The last round, the next, and what is overdue. With no round played, the latest results stand for the last."""
    last, coming, overdue = rounds_so_far(league, season)
    found = []
    if last:
        found.append(_round(league, season, last, played=True))
    elif latest := [r for r in matches_played(league, season) if not r.fixture][-_LATEST:]:
        pairings = [_played(league, season, result) for result in reversed(latest)]
        found.append(Bulletin("Latest results", "", pairings, played=True))
    if coming:
        found.append(_round(league, season, coming, played=False))
    if overdue:
        late = [_to_play(league, season, f, joined(f"round {f.round}", _postponed(season, f))) for f in overdue]
        found.append(Bulletin("Still to play", "", late, overdue=True))
    return found


def _in_robin(fixture: Fixture) -> bool:
    return fixture.stage == "league"


def _postponed(season: Season, fixture: Fixture) -> str:
    return due_text(season, fixture) if fixture.postponed else ""


def _round(league: League, season: Season, fixtures: Sequence[Fixture], *, played: bool) -> Bulletin:
    decided, first = league.decided(), fixtures[0]
    pairings = []
    for fixture in sorted(fixtures, key=lambda fixture: not fixture.away):
        if not fixture.away:
            pairings.append(Pairing(fixture.teams, f"{league.teams[fixture.home].name}: bye"))
        elif result := decided.get(fixture.id):
            pairings.append(_played(league, season, result, tie=not _in_robin(fixture)))
        else:
            note = _postponed(season, fixture) or ("to play" if played else "")
            pairings.append(_to_play(league, season, fixture, note))
    name = {"league": f"round {first.round}", "semi-final": "the semi-finals", "final": "the final"}[first.stage]
    day = next((due_date(season, fixture) for fixture in fixtures if not fixture.postponed), None)
    return Bulletin(f"{'Results' if played else 'Next'}: {name}", day_text(day), pairings, played)


def _to_play(league: League, season: Season, fixture: Fixture, note: str) -> Pairing:
    titles = {scenario.key: scenario.title for scenario in league.campaign.scenarios(league.rulebooks[season.rules])}
    names = " v ".join(league.teams[team].name for team in fixture.teams)
    scenario = titles.get(fixture.scenario, "") if len(titles) > 1 else ""
    return Pairing(fixture.teams, f"{names} ({note})" if note else names, scenario=scenario, remark=note)


def _played(league: League, season: Season, result: Result, *, tie: bool = False) -> Pairing:
    winner, why = goes_through(season, result) if tie else (result.winner, "")
    teams = tuple(sorted(result.teams, key=lambda team: team != winner))
    first, second = (league.teams[team].name for team in teams)
    text = f"{first} beat {second}" if winner else f"{first} drew with {second}"
    how = f"on {why}" if why else "by forfeit" if result.kind == "forfeit" else ""
    if result.kind == "forfeit" and not winner:
        text, how = f"{first} and {second}", "both forfeited"
    remark = " ".join(filter(None, [how, "(bot play)" if result.bot_play else ""]))
    score = tuple(knock_outs(result, team) for team in teams) if knock_outs_noted(result) else ()
    return Pairing(teams, f"{text} {remark}".strip(), result, score, remark=remark, won=winner is not None)
