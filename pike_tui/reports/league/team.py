"""A team's page: who it has, the state of their machines, and its season."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from pike_tui.common.text import counted, joined
from pike_tui.games.campaign import Supply, Wear
from pike_tui.league.competition.achievements import has_achievements, tallies
from pike_tui.league.competition.calendar import next_fixtures
from pike_tui.league.competition.standings import (
    damage,
    damage_noted,
    has_table,
    knock_outs,
    knock_outs_noted,
    standings,
    table_results,
)
from pike_tui.league.model import League, Result
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.pilots.careers import Career, LeagueState
from pike_tui.reports.document import (
    Block,
    Chart,
    Document,
    Grid,
    Heading,
    Item,
    ItemList,
    Paragraph,
    Series,
    Tile,
    Tiles,
    grid_of,
)
from pike_tui.reports.league.arrangements import due_text, points_and_reason
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.league.noted import DASH, noted_grid
from pike_tui.reports.league.pilot import (
    attributes,
    has_experience,
    kind_title,
    match_label,
    next_advance,
    status,
    story,
)

_BAR = 10


def record_text(form: Sequence[str]) -> str:
    return f"won {form.count('W')}, drawn {form.count('D')}, lost {form.count('L')}"


def standing_blocks(league_state: LeagueState, team_id: str) -> Iterator[Block]:
    league, team = league_state.league, league_state.league.teams[team_id]
    table, ranked = standings(league), has_table(league, league.season)
    text = "A guest team, with no roster kept." if team.guest else "Not in this season."
    for place, row in enumerate(table, 1):
        if row.team == team_id:
            lead = f"Place {place} of {len(table)}, with {counted(row.points, 'point')}"
            text = f"{lead if ranked else f'Played {row.played}'}: {record_text(row.form)}."
            if not row.played:
                text = "No matches yet this season."
            if row.withdrawn:
                text += " Withdrawn."
    yield Paragraph(text, "lead")
    yield from _standing_notes(league_state, team_id)


def standing_tiles(league_state: LeagueState, team_id: str) -> list[Block]:
    """What `standing_blocks` says, with its figures in boxes. It is for pages, which have more room than a screen."""
    league, table = league_state.league, standings(league_state.league)
    place, row = next(((at, row) for at, row in enumerate(table, 1) if row.team == team_id), (0, None))
    if not row or not row.played or row.withdrawn:
        return list(standing_blocks(league_state, team_id))
    ranked = has_table(league, league.season)
    figures: dict[str, object]
    figures = {"Place": f"{place} of {len(table)}", "Points": row.points} if ranked else {"Played": row.played}
    figures |= {"Won": row.won, "Drawn": row.drawn, "Lost": row.lost}
    if row.knock_outs_noted:
        figures["Knock-outs"] = f"{row.knock_outs_for}-{row.knock_outs_against}"
    tiles = Tiles(tuple(Tile(label, str(figure)) for label, figure in figures.items()))
    return [tiles, *_standing_notes(league_state, team_id)]


def _standing_notes(league_state: LeagueState, team_id: str) -> Iterator[Block]:
    league, team = league_state.league, league_state.league.teams[team_id]
    notes = ["No fixture to play."] if has_table(league, league.season) else []
    if fixture := next(iter(next_fixtures(league, team_id)), None):
        other = next(other for other in fixture.teams if other != team_id)
        when = f"round {fixture.round}" if fixture.stage == "league" else f"the {fixture.stage}"
        notes = [f"Next: {league.teams[other].name}, in {joined(when, due_text(league.season, fixture))}."]
    if team.bot:
        notes.insert(0, f"Run by the {team.bot} bot.")
    elif team.player:
        notes.insert(0, f"Player: {team.player}.")
    if waiting(league, team_id):
        notes.append("Their after-match steps are not finished.")
    notes += [f"{problem.text}." for problem in league_state.problems if problem.team == team_id]
    if notes:
        yield Paragraph(" ".join(notes), "aside")
    for adjustment in league.season.adjustments:
        if adjustment.team == team_id:
            yield Paragraph(f"Adjusted by {points_and_reason(adjustment)}", "aside")


def roster_grid(league_state: LeagueState, team: str) -> Grid:
    """A row for each seat."""
    league, careers = league_state.league, [league_state.careers[pilot] for pilot in league_state.seats[team]]
    names = list(dict.fromkeys(name for career in careers for name in attributes(league_state, career)))
    rows, mortal = [], league.terms.deaths or bool(league.rules.season.injuries)
    for career in careers:
        pilot, figures = league.pilot(career.pilot), attributes(league_state, career)
        experience = str(career.experience) if has_experience(league) else ""
        if experience and (at := next_advance(league_state, career)):
            experience += f"/{at}"
        shown = [figures.get(name, "") for name in names]
        rows.append([pilot.name, kind_title(league, pilot.kind), status(career) if mortal else "", *shown, experience])
    titles = [name if name.isupper() else name[:3].capitalize() for name in names]
    return grid_of([league.campaign.member.capitalize(), league.terms.kind.capitalize(), "Status", *titles, "XP"], rows)


def former(league_state: LeagueState, team: str) -> list[Career]:
    """The team's former members, including archived and deleted ones."""
    return [career for career in league_state.careers.values() if career.team == team and career.replaced]


def _bar(wear: Wear) -> str:
    full = max(1, wear.hits * _BAR // wear.max_hits)
    return "■" * full + "·" * (_BAR - full)


def _ammunition(guns: tuple[Supply, ...]) -> str:
    kinds: dict[str, list[str]] = {}
    for gun in guns:
        kinds.setdefault(gun.kind, []).append("lost" if gun.lost else "●" * gun.ammo + "○" * (gun.full - gun.ammo))
    return ", ".join(" ".join([kind.replace("-", " "), *loads]) for kind, loads in kinds.items())


def _condition(league_state: LeagueState, team: str) -> Iterator[Block]:
    rows, line_up = [], league_state.line_up(team)
    for _, recruit in line_up:
        if wear := recruit.wear:
            criticals = ", ".join(wear.criticals).replace("-", " ")
            rows.append([recruit.name, f"{wear.hits}/{wear.max_hits}", _bar(wear), _ammunition(wear.guns), criticals])
    covers = [
        f"A stand-in covers for {league_state.league.pilot(holder).name}."
        for (pilot, _), holder in zip(line_up, league_state.seats[team], strict=True)
        if not pilot
    ]
    worn = bool(rows) and league_state.rules.season.between_matches == "attrition"
    if worn or covers:
        yield Heading("For the next match")
    if worn:
        member = league_state.league.campaign.member.capitalize()
        yield grid_of([member, "Hits", "Structure", "Ammunition", "Criticals"], rows)
    if covers:
        yield Paragraph(" ".join(covers))


def achievement_blocks(league_state: LeagueState, team: str) -> Iterator[Block]:
    """The season's points, what earned them, and the perks that they have unlocked or will."""
    league = league_state.league
    if not has_achievements(league):
        return
    earned = tallies(league, league.season)[team]
    total = earned.points.total()
    yield Heading(f"{league.terms.honour_points}: {total}")
    yield Paragraph(f"{earned.text}.") if earned.times else Paragraph("No achievements yet this season.", "aside")
    perks = sorted(league_state.rules.season.perks.values(), key=lambda perk: perk.at)
    if unlocked := [perk for perk in perks if perk.at <= total]:
        yield ItemList(tuple(Item(": ".join(filter(None, [perk.title, perk.text])), "Perk") for perk in unlocked))
    if perk := next((perk for perk in perks if perk.at > total), None):
        yield Paragraph(f"Next perk: {perk.title}, at {perk.at}.", "aside")


def _result_row(league: League, result: Result, team: str) -> list[object]:
    other, scores = result.against(team).team, ["", ""]
    if result.kind == "match":
        scores = [
            f"{count(result, team)}-{count(result, other)}" if noted(result) else DASH
            for count, noted in ((knock_outs, knock_outs_noted), (damage, damage_noted))
        ]
    stages = [f.stage for f in league.season.fixtures if f.id == result.fixture and f.stage != "league"]
    marks = {"forfeit": result.kind == "forfeit", "friendly": result.friendly, "void": result.void}
    marks["bot play"] = result.bot_play
    notes = [*stages, *(mark for mark, so in marks.items() if so)]
    notes += [f"{name} {points:+}" for name, points in result.part(team).honours.items()]
    if result.note:
        notes.append(result.note)
    return [result.played, match_label(league, result, team), *scores, ", ".join(notes)]


def results_blocks(league_state: LeagueState, team: str) -> Iterator[Block]:
    league = league_state.league
    if results := [r for r in reversed(league.in_order(league.season)) if r.contested and team in r.teams]:
        yield Heading("Results")
        yield noted_grid(["Date", "Match", "KOs", "Damage", "Notes"], [_result_row(league, r, team) for r in results])


def season_blocks(league_state: LeagueState, team: str) -> Iterator[Block]:
    """The machines, the results with the latest first, and former members."""
    league, member = league_state.league, league_state.league.campaign.member
    yield from _condition(league_state, team)
    yield from achievement_blocks(league_state, team)
    yield from results_blocks(league_state, team)
    rows = [
        [pilot.name, kind_title(league, pilot.kind), len(career.outings), story(league_state, career)]
        for career in former(league_state, team)
        if (pilot := league.pilot(career.pilot)).shelf == "active"
    ]
    if rows:
        yield Heading(f"Former {member}s")
        yield grid_of([member.capitalize(), league.terms.kind.capitalize(), "Played", "Fate"], rows)


def season_charts(league_state: LeagueState, team: str) -> Iterator[Block]:
    league = league_state.league
    results = [result for result in table_results(league, league.season) if team in result.teams]
    if len(results) < 2 or team not in league.season.teams:
        return
    labels = tuple(f"{number}{result.outcome(team)}" for number, result in enumerate(results, 1))
    gained = (next(s.points for s in standings(league, results=[result]) if s.team == team) for result in results)
    yield Heading("The season")
    if has_table(league, league.season):
        yield Chart(
            "After each match", labels, (Series("points", tuple(accumulate(gained)), team_crests(league)[team]),)
        )
    fought = {label: result for label, result in zip(labels, results, strict=True) if damage_noted(result)}
    dealt = tuple(damage(result, team) for result in fought.values())
    taken = tuple(damage(result, result.against(team).team) for result in fought.values())
    if any(dealt + taken):
        yield Chart("Damage", tuple(fought), (Series("for", dealt), Series("against", taken)))


def team_report(league_state: LeagueState, team_id: str) -> Document:
    league, team = league_state.league, league_state.league.teams[team_id]
    where = [] if league.personal and len(league.seasons) == 1 else [league.name, f"season {league.season.number}"]
    about = [*where, team.marker, "" if team.shelf == "active" else team.shelf]
    blocks = standing_tiles(league_state, team_id)
    if not team.guest:
        blocks.append(roster_grid(league_state, team_id))
    blocks += [*season_blocks(league_state, team_id), *season_charts(league_state, team_id)]
    return Document(team.name, " · ".join(filter(None, about)), tuple(blocks), team_crests(league)[team_id])
