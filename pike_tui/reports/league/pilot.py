"""A pilot's page: their figures, their career, and each match of it."""

from collections.abc import Iterator

from msgspec.structs import replace

from pike_tui.common.text import counted
from pike_tui.engine.rulesets.season import Experience
from pike_tui.league.model import League, Result
from pike_tui.league.pilots.careers import Career, LeagueState, Outing
from pike_tui.reports.document import Block, Chart, Document, Heading, Paragraph, Series, Tile, Tiles, grid_of
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.league.noted import DASH, main_totals, noted, noted_grid, total


def has_experience(league: League) -> bool:
    return any(rules.season.experience != Experience() for rules in league.rulebooks)


def kind_title(league: League, kind: str) -> str:
    return league.campaign.kinds(league.rules).get(kind, kind.capitalize())


def match_label(league: League, result: Result, team: str) -> str:
    return f"{result.outcome(team)} v {league.teams[result.against(team).team].name}"


def outing_notes(outing: Outing) -> list[str]:
    notes = ["MVP"] if outing.most_valuable else []
    if outing.result.bot_play:
        notes.append("bot play")
    return notes if outing.seat.fate == "in" else [*notes, outing.seat.fate]


def career_text(career: Career) -> str:
    """It leaves out what nobody recorded."""
    played = career.played()
    facts = [counted(len(played), "match", "matches")]
    knock_outs, dealt, _ = main_totals(career, played)
    if isinstance(knock_outs, int):
        facts.append(counted(knock_outs, "knock-out"))
    if isinstance(dealt, int):
        facts.append(f"{dealt} damage dealt")
    return f"{', '.join(facts)}."


def status(career: Career) -> str:
    return f"injured, misses {career.misses}" if career.status == "injured" else career.status


def next_advance(league_state: LeagueState, career: Career) -> int | None:
    """The experience at which the pilot's next advance comes, if there is one to come."""
    if career.died or career.replaced:
        return None
    return min((at for at in league_state.rules.season.experience.advances_at if at > career.experience), default=None)


def attributes(league_state: LeagueState, career: Career, *, bonuses: bool = True) -> dict[str, int]:
    """The pilot's attributes. There are none for a former pilot whose style is no longer in the rules."""
    league, recruit = league_state.league, league_state.league.pilot(career.pilot).recruit
    if recruit.kind not in league.campaign.kinds(league_state.rules):
        return {}
    return league.campaign.attributes(league_state.rules, replace(recruit, bonuses=career.bonuses if bonuses else {}))


def story(league_state: LeagueState, career: Career) -> str:
    """Where a career stands, in a sentence."""
    if died := career.died:
        enemy = league_state.league.teams[died.against(career.team).team].name
        return f"Killed against {enemy} on {died.played}, in season {died.season}."
    if left := career.replaced:
        return f"Retired on {left.played}, in season {left.season}."
    if career.misses:
        return f"Injured, and misses {counted(career.misses, 'more match', 'more matches')}."
    return "Fit to play."


def career_blocks(league_state: LeagueState, pilot: str) -> Iterator[Block]:
    career = league_state.careers[pilot]
    yield Paragraph(story(league_state, career), "lead")
    yield Paragraph(_progress(league_state, career), "aside")
    if now := attributes(league_state, career):
        changes: dict[str, list[object]] = {
            "Card": list(attributes(league_state, career, bonuses=False).values()),
            "Advances": [f"+{n}" if (n := career.advances.count(name)) else "" for name in now],
            "Injuries": [f"-{n}" if (n := career.losses[name]) else "" for name in now],
        }
        rows = [[title, *row] for title, row in changes.items() if any(row) and career.bonuses]
        yield grid_of(["Figures", *(name[0].upper() + name[1:] for name in now)], [*rows, ["Now", *now.values()]])
    if career.outings:
        yield Heading("Career")
        yield _totals(league_state, career)
        yield Heading("Match by match")
        yield _matches(league_state.league, career)


def _progress(league_state: LeagueState, career: Career) -> str:
    played = f"{counted(len(career.outings), 'match', 'matches')} played."
    if not has_experience(league_state.league):
        return played
    text = f"{played} {career.experience} experience"
    if at := next_advance(league_state, career):
        text += f", and {at - career.experience} more to the advance at {at}"
    return f"{text}."


def _totals(league_state: LeagueState, career: Career) -> Block:
    seasons: list[int | None] = [*sorted({outing.result.season for outing in career.outings})]
    rows, ever = [], career.totals()
    ever_best = any(outing.most_valuable for outing in career.outings)
    for season in [*seasons, None] if len(seasons) > 1 else seasons:
        played, sums = career.played(season), career.totals(season)
        won, best = sum(outing.won for outing in played), sum(outing.most_valuable for outing in played)
        caused = total(career, played, "criticals") if ever.criticals else ""
        falls = total(career, played, "falls") if ever.falls else ""
        on_target = f"{sums.hits}/{sums.shots}" if sums.shots else ""
        figures = [*main_totals(career, played), caused, on_target, falls]
        rows.append([season or "All", len(played), won, *figures, best if ever_best else ""])
    criticals = league_state.league.terms.criticals
    return noted_grid(
        ["Season", "Played", "Won", "KOs", "Dealt", "Taken", criticals, "On target", "Falls", "MVP"], rows
    )


def _matches(league: League, career: Career) -> Block:
    rows = []
    for outing in reversed(career.outings):
        result, part = outing.result, outing.result.part(career.team)
        notes, injury = outing_notes(outing), part.injuries.get(career.pilot)
        if injury and injury.misses:
            notes.append("injured")
        if injury and injury.attribute:
            notes.append(f"-{injury.loses} {injury.attribute.capitalize()}")
        notes += [f"+1 {name.capitalize()}" for name in part.advances.get(career.pilot, ())]
        label = match_label(league, result, career.team)
        gained = f"+{outing.experience}" if has_experience(league) else ""
        rows.append([result.played, label, *main_totals(career, [outing]), gained, ", ".join(notes)])
    return noted_grid(["Date", "Match", "KOs", "Dealt", "Taken", "XP", "Notes"], rows)


def career_charts(league_state: LeagueState, pilot: str) -> Iterator[Block]:
    """A match whose damage nobody recorded is left out."""
    career = league_state.careers[pilot]
    shown = {
        str(number): outing.seat.figures
        for number, outing in enumerate(career.outings, 1)
        if noted(outing.result, career.team, "dealt") or noted(outing.result, career.team, "taken")
    }
    figures = shown.values()
    if len(figures) > 1 and any(f.dealt or f.taken for f in figures):
        series = Series("dealt", tuple(f.dealt for f in figures)), Series("taken", tuple(f.taken for f in figures))
        yield Heading("Form")
        yield Chart("Damage by match", tuple(shown), series)


def career_tiles(career: Career, season: int | None = None) -> list[Block]:
    """It leaves out what nobody recorded."""
    played = career.played(season)
    figures = [len(played), sum(outing.won for outing in played), *main_totals(career, played)]
    figures.append(sum(outing.most_valuable for outing in played) or DASH)
    labels = ("Played", "Won", "KOs", "Dealt", "Taken", "MVP")
    tiles = tuple(Tile(label, str(figure)) for label, figure in zip(labels, figures, strict=True) if figure != DASH)
    return [Tiles(tiles)] if played else []


def pilot_report(league_state: LeagueState, pilot_id: str) -> Document:
    league, pilot = league_state.league, league_state.league.pilot(pilot_id)
    about = f"{kind_title(league, pilot.kind)} · {league.team_of(pilot_id).name}"
    career = league_state.careers[pilot_id]
    blocks = (*career_tiles(career), *career_blocks(league_state, pilot_id), *career_charts(league_state, pilot_id))
    about = about if pilot.shelf == "active" else f"{about} · {pilot.shelf}"
    return Document(pilot.name, about, blocks, team_crests(league)[career.team])
