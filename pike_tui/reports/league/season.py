"""A season's table and fixtures: as blocks of a document, and as data."""

from collections.abc import Callable
from itertools import groupby

from msgspec.structs import replace

from pike_tui.league.competition.achievements import has_achievements, tallies
from pike_tui.league.competition.calendar import due_date
from pike_tui.league.competition.play_offs import bracket, champion, goes_through, planned_play_offs
from pike_tui.league.competition.schedule import open_fixtures
from pike_tui.league.competition.standings import (
    Standing,
    damage,
    damage_noted,
    knock_outs,
    knock_outs_noted,
    standings,
)
from pike_tui.league.model import Fixture, League, Result, Season
from pike_tui.league.organising import adjusted_by
from pike_tui.reports.data import Data, Value, data_of
from pike_tui.reports.document import Block, Column, Document, Grid, Heading, Item, ItemList, Paragraph, Tile, Tiles
from pike_tui.reports.league.arrangements import adjustment_text, run_by
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.league.noted import DASH, noted_grid, signed, table_damage, table_knock_outs

_FORM = 5


def season_document(league: League, season: Season, what: str, blocks: list[Block]) -> Document:
    return Document(league.name, f"Season {season.number} {what}", tuple(blocks))


def table_grid(league: League, season: Season) -> Grid:
    table, crests, honoured = standings(league, season), team_crests(league), has_achievements(league)
    any_knock_outs, any_damage = any(row.knock_outs_noted for row in table), any(row.damage_noted for row in table)
    rows = []
    for place, row in enumerate(table, 1):
        name = f"{row.name} (withdrawn)" if row.withdrawn else row.name
        gaps = [
            table_knock_outs(row, signed(row.knock_outs_for - row.knock_outs_against)) if any_knock_outs else DASH,
            table_damage(row) if any_damage else DASH,
            row.honour_points if honoured and any(row.honour_points for row in table) else DASH,
        ]
        notes = ["".join(row.form[-_FORM:]), row.decided_by, run_by(league.teams[row.team])]
        rows.append([place, name, row.played, row.won, row.drawn, row.lost, row.points, *gaps, *notes])
    titles = ["#", "Team", "P", "W", "D", "L", "Pts", "KO", "Dmg", league.terms.honour_initials]
    grid = noted_grid([*titles, "Form", "Tie-break", "Player"], rows)
    return replace(grid, crests=tuple(crests[row.team] for row in table))


def table_key(league: League, grid: Grid) -> str:
    """What the table's short titles mean."""
    meanings = {
        "KO": "knock-outs, for minus against",
        "Dmg": "damage, likewise" if "KO" in grid.titles else "damage, for minus against",
        league.terms.honour_initials: league.terms.honour_points,
        "Form": "latest last",
    }
    return " ".join(f"{title}: {meaning}." for title, meaning in meanings.items() if title in grid.titles)


def standings_blocks(league: League, season: Season) -> list[Block]:
    grid = table_grid(league, season)
    if not grid.rows:
        return [Paragraph("There are no teams yet.")]
    adjusted = [Paragraph(adjustment_text(league, adjustment)) for adjustment in season.adjustments]
    key = [Paragraph(text, "aside")] if (text := table_key(league, grid)) else []
    return [*_champion(league, season), grid, *adjusted, *key]


def season_tiles(league: League, season: Season) -> list[Block]:
    """The season in figures, without those that nobody recorded."""
    decided = [result for result in league.in_order(season) if result.counts and result.contested]
    played = [result for result in decided if result.kind == "match"]
    figures = {
        "Teams": len(standings(league, season)),
        "Matches played": len(decided),
        "To play": len(open_fixtures(league)) if season is league.season else 0,
        "Knock-outs": sum(knock_outs(r, team) for r in played if knock_outs_noted(r) for team in r.teams),
        "Damage dealt": sum(damage(r, team) for r in played if damage_noted(r) for team in r.teams),
    }
    tiles = tuple(Tile(label, str(figure)) for label, figure in figures.items() if figure)
    return [Tiles(tiles)] if len(tiles) > 1 else []


def _champion(league: League, season: Season) -> list[Block]:
    team = champion(league, season)
    return [Paragraph(f"Champions: {league.teams[team].name}", "lead")] if team else []


def _reasons(season: Season, team: str) -> str:
    return "; ".join(adjustment.reason for adjustment in season.adjustments if adjustment.team == team)


def standings_data(league: League, season: Season) -> Data:
    columns: dict[str, Callable[[Standing], Value]] = {
        "team": lambda row: row.name,
        "played": lambda row: row.played,
        "won": lambda row: row.won,
        "drawn": lambda row: row.drawn,
        "lost": lambda row: row.lost,
        "points": lambda row: row.points,
        "knock_outs_for": lambda row: row.knock_outs_for,
        "knock_outs_against": lambda row: row.knock_outs_against,
        "damage_for": lambda row: row.damage_for,
        "damage_against": lambda row: row.damage_against,
        "withdrawn": lambda row: row.withdrawn,
        "form": lambda row: "".join(row.form),
        "tie_break": lambda row: row.decided_by or None,
    }
    if has_achievements(league):
        earned = tallies(league, season)
        columns[league.terms.honour_points_key] = lambda row: row.honour_points
        columns["achievements"] = lambda row: earned[row.team].text
    columns["player"] = lambda row: league.teams[row.team].player or None
    columns["adjustment"] = lambda row: adjusted_by(season, row.team)
    columns["adjustment_reasons"] = lambda row: _reasons(season, row.team) or None
    columns["bot"] = lambda row: league.teams[row.team].bot or None
    return data_of(columns, standings(league, season))


def outcome_text(league: League, result: Result) -> str:
    """Such as "Ants won by forfeit", or "Drawn (bot play)"."""
    return f"{_verdict(league, result)} (bot play)" if result.bot_play else _verdict(league, result)


def _verdict(league: League, result: Result) -> str:
    if result.winner:
        return f"{league.teams[result.winner].name} won" + (" by forfeit" if result.kind == "forfeit" else "")
    return "Both forfeited" if result.kind == "forfeit" else "Drawn"


def _outcome(league: League, season: Season, fixture: Fixture, result: Result | None) -> str:
    if not result or not fixture.away:
        return ""
    if fixture.stage == "league" or result.winner:
        return outcome_text(league, result)
    team, why = goes_through(season, result)
    return f"{outcome_text(league, result)}: {league.teams[team].name} won on {why}"


def _scenario(fixture: Fixture, result: Result | None) -> str:
    """The scenario that was played, or else the one that was drawn. A bye has none."""
    if not fixture.away:
        return ""
    return result.scenario if result and result.scenario else fixture.scenario


def _extra_matches(league: League, season: Season) -> list[Result]:
    return [result for result in league.in_order(season) if result.counts and result.contested and not result.fixture]


def _grid(league: League, season: Season, groups: list[tuple[str, list[Fixture]]], first: str) -> Grid:
    titles = {scenario.key: scenario.title for scenario in league.campaign.scenarios(league.rulebooks[season.rules])}
    decided, rows = league.decided(), []
    for label, fixtures in groups:
        for at, fixture in enumerate(fixtures):
            result = decided.get(fixture.id)
            home, away = league.teams[fixture.home].name, league.teams[fixture.away].name if fixture.away else "(bye)"
            key = _scenario(fixture, result)
            outcome = _outcome(league, season, fixture, result)
            if fixture.postponed and not result:
                outcome = "Postponed"
            day = str(due_date(season, fixture) or "") if fixture.away else ""
            rows.append(("" if at else label, day, home, away, titles.get(key, key), outcome))
    heads = (first, "Due", "Home", "Away", "Scenario", "Result")
    wanted = {"Due": any(row[1] for row in rows), "Scenario": len(titles) > 1}
    kept = [at for at, head in enumerate(heads) if wanted.get(head, True)]
    columns = tuple(Column(heads[at], "right" if at < 2 else "left") for at in kept)
    crests = team_crests(league)
    homes = tuple(crests[fixture.home] for _, fixtures in groups for fixture in fixtures)
    return Grid(columns, tuple(tuple(row[at] for at in kept) for row in rows), crests=homes)


def fixtures_blocks(league: League, season: Season) -> list[Block]:
    """The round robin, the matches that had no fixture, and the bracket."""
    robin = sorted((f for f in season.fixtures if f.stage == "league"), key=lambda fixture: fixture.round)
    rounds = [(str(number), list(fixtures)) for number, fixtures in groupby(robin, lambda fixture: fixture.round)]
    blocks: list[Block] = [_grid(league, season, rounds, "Rd")]
    if not rounds:
        blocks = [Paragraph("No fixtures are drawn, so this is an open season.")]
    extra = tuple(
        (str(result.played), *(league.teams[team].name for team in result.teams), outcome_text(league, result))
        for result in _extra_matches(league, season)
    )
    if extra:
        blocks += [Heading("Matches played"), Grid(tuple(map(Column, ("Date", "Home", "Away", "Result"))), extra)]
    blocks += bracket_blocks(league, season)
    noted = (result for result in league.in_order(season) if result.note and not result.void)
    if notes := tuple(Item(f"{league.title(result)}: {result.note}", str(result.played)) for result in noted):
        blocks += [Heading("Notes"), ItemList(notes)]
    return blocks


def bracket_blocks(league: League, season: Season) -> list[Block]:
    if not season.seeds:
        planned = planned_play_offs(league) if season is league.season else 0
        return [Paragraph(f"The top {planned} then go into the play-offs.")] if planned else []
    seeds = ", ".join(f"{place} {league.teams[team].name}" for place, team in enumerate(season.seeds, 1))
    ties = [("Semi", bracket(season, "semi-final")), ("Final", bracket(season, "final"))]
    to_come = [] if bracket(season, "final") else [Paragraph("The two winners meet in the final.")]
    grid = _grid(league, season, ties, "Tie")
    return [Heading("Play-offs"), Paragraph(f"Seeds: {seeds}", "aside"), grid, *to_come, *_champion(league, season)]


def fixtures_data(league: League, season: Season) -> Data:
    def name(team: str | None) -> str | None:
        return league.teams[team].name if team else None

    decided = league.decided()
    rows: list[tuple[Value, ...]] = []
    for fixture in sorted(season.fixtures, key=lambda fixture: fixture.round):
        result = decided.get(fixture.id) if fixture.away else None
        scenario, outcome = _scenario(fixture, result) or None, _outcome(league, season, fixture, result) or None
        ending = (name(result.winner), str(result.played)) if result else (None, None)
        due, note = due_date(season, fixture), result.note if result else ""
        arranged = (str(due) if due else None, fixture.postponed and not result, note or None)
        teams = name(fixture.home), name(fixture.away)
        bot_play = bool(result and result.bot_play)
        rows.append((fixture.round, *teams, fixture.stage, scenario, outcome, *ending, *arranged, bot_play))
    for result in _extra_matches(league, season):
        outcome, ending = outcome_text(league, result), (name(result.winner), str(result.played))
        rest = (None, False, result.note or None, result.bot_play)
        rows.append((None, *map(name, result.teams), "extra", result.scenario or None, outcome, *ending, *rest))
    keys = ("round", "home", "away", "stage", "scenario", "result", "winner", "date", "due", "postponed", "note")
    return Data((*keys, "bot_play"), rows)
