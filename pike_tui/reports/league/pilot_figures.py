"""Every pilot's figures, for a season or a whole career."""

from collections.abc import Callable

from pike_tui.league.model import League, Season
from pike_tui.league.pilots.careers import Career, LeagueState
from pike_tui.reports.data import Data, Value, data_of
from pike_tui.reports.document import Document, Paragraph
from pike_tui.reports.league.noted import noted_grid, total
from pike_tui.reports.league.pilot import has_experience

_PRINTED = {"played": "P", "won": "W", "experience": "XP", "dealt": "Dealt", "taken": "Taken", "knock_outs": "KO"}


def _careers(league: League, season: Season | None) -> list[Career]:
    """Whoever played, and whoever holds a seat in a team that is playing now."""
    league_state, number = LeagueState(league), season.number if season else None
    current = league.season.teams if season in (None, league.season) else []
    return [
        career
        for career in league_state.careers.values()
        if league.teams[career.team].shelf != "deleted"
        and (career.played(number) or (career.team in current and career.pilot in league_state.seats[career.team]))
    ]


def pilots_data(league: League, season: Season | None = None) -> Data:
    """`status` is always today's."""
    return _data(league, _careers(league, season), season.number if season else None)


def _data(league: League, careers: list[Career], number: int | None) -> Data:
    totals = {career.pilot: career.totals(number) for career in careers}
    columns: dict[str, Callable[[Career], Value]] = {
        "team": lambda career: league.teams[career.team].name,
        league.terms.member_key: lambda career: league.pilot(career.pilot).name,
        league.terms.kind_key: lambda career: league.pilot(career.pilot).kind,
        "status": lambda career: career.status,
        "played": lambda career: len(career.played(number)),
        "won": lambda career: sum(outing.won for outing in career.played(number)),
        "most_valuable": lambda career: sum(outing.most_valuable for outing in career.played(number)),
        "experience": lambda career: sum(outing.experience for outing in career.played(number)),
        "dealt": lambda career: totals[career.pilot].dealt,
        "taken": lambda career: totals[career.pilot].taken,
        "knock_outs": lambda career: totals[career.pilot].knock_outs,
        "criticals": lambda career: totals[career.pilot].criticals,
        "shots": lambda career: totals[career.pilot].shots,
        "hits": lambda career: totals[career.pilot].hits,
        "falls": lambda career: totals[career.pilot].falls,
        "falls_survived": lambda career: totals[career.pilot].falls_survived,
    }
    return data_of(columns, careers)


def pilots_document(league: League, season: Season | None = None) -> Document:
    careers, number = _careers(league, season), season.number if season else None
    data = _data(league, careers, number)
    member = league.campaign.member
    printed = {name: title for name, title in _PRINTED.items() if name != "experience" or has_experience(league)}
    rows = []
    for career, row in zip(careers, data.rows, strict=True):
        cells = dict(zip(data.columns, row, strict=True))
        cells |= {name: total(career, career.played(number), name) for name in ("dealt", "taken", "knock_outs")}
        rows.append(tuple(str(cells[name]) for name in ("team", league.terms.member_key, "status", *printed)))
    grid = noted_grid(["Team", member.capitalize(), "Now", *printed.values()], rows)
    about = f"Season {season.number} {member}s" if season else f"{member.capitalize()}s' careers"
    return Document(league.name, about, (grid if data.rows else Paragraph(f"There are no {member}s to list."),))
