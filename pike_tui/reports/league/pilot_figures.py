"""Every pilot's figures, for a season or a whole career."""

from msgspec.structs import astuple

from pike_tui.engine.figures import Figures
from pike_tui.league.model import League, Season
from pike_tui.league.pilots.careers import Career, LeagueState
from pike_tui.reports.data import Data, Value
from pike_tui.reports.document import Column, Document, Grid, Paragraph
from pike_tui.reports.league.pilot import has_experience

_COLUMNS = ("team", "pilot", "style", "status", "played", "won", "most_valuable", "experience")
_PRINTED = {"played": "P", "won": "W", "experience": "XP", "dealt": "Dealt", "taken": "Taken", "knock_outs": "KO"}


def pilots_data(league: League, season: Season | None = None) -> Data:
    """Whoever played, and whoever holds a seat in a team that is playing now. `status` is always today's."""
    league_state, number = LeagueState(league), season.number if season else None
    current = league.season.teams if season in (None, league.season) else []

    def row(career: Career) -> tuple[Value, ...]:
        pilot, outings = league.pilot(career.pilot), career.played(number)
        return (
            *(league.teams[career.team].name, pilot.name, pilot.kind, career.status, len(outings)),
            sum(outing.won for outing in outings),
            sum(outing.most_valuable for outing in outings),
            sum(outing.experience for outing in outings),
            *astuple(career.totals(number)),
        )

    rows = [
        row(career)
        for career in league_state.careers.values()
        if league.teams[career.team].shelf != "deleted"
        and (career.played(number) or (career.team in current and career.pilot in league_state.seats[career.team]))
    ]
    own = {"pilot": league.campaign.member, "style": league.terms.kind}
    return Data((*(own.get(name, name) for name in _COLUMNS), *Figures.__struct_fields__), rows)


def pilots_document(league: League, season: Season | None = None) -> Document:
    data = pilots_data(league, season)
    member = league.campaign.member
    printed = {name: title for name, title in _PRINTED.items() if name != "experience" or has_experience(league)}
    shown = [data.columns.index(name) for name in ("team", member, "status", *printed)]
    columns = (
        *map(Column, ("Team", member.capitalize(), "Now")),
        *(Column(title, "right") for title in printed.values()),
    )
    grid = Grid(columns, tuple(tuple(str(row[at]) for at in shown) for row in data.rows))
    about = f"Season {season.number} {member}s" if season else f"{member.capitalize()}s' careers"
    return Document(league.name, about, (grid if data.rows else Paragraph(f"There are no {member}s to list."),))
