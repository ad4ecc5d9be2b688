"""Reports on a league's result: how it changed the standings, and a summary for a match with no journal."""

from collections.abc import Iterator

from pike_tui.common.text import counted, listed
from pike_tui.engine.figures import Figures
from pike_tui.games.campaign import Terms
from pike_tui.league.competition.opponents import form_in, results_of
from pike_tui.league.competition.play_offs import goes_through
from pike_tui.league.competition.standings import has_table, standings, table_results
from pike_tui.league.model import Fixture, League, Part, Result, Season
from pike_tui.league.pilots.careers import most_valuable
from pike_tui.reports.document import Block, Document, Heading, Item, ItemList, Paragraph, grid_of
from pike_tui.reports.league.noted import DASH, noted
from pike_tui.reports.league.pilot import kind_title
from pike_tui.reports.league.season import outcome_text
from pike_tui.reports.league.team import record_text
from pike_tui.reports.rules.reference import credit


def stage_of(fixture: Fixture) -> str:
    return f"round {fixture.round}" if fixture.stage == "league" else fixture.stage


def _fixture(league: League, result: Result) -> Fixture | None:
    return next((f for f in league.seasons[result.season - 1].fixtures if f.id == result.fixture), None)


def occasion(league: League, result: Result) -> list[str]:
    fixture = _fixture(league, result)
    when = f"{result.played}, bot play" if result.bot_play else str(result.played)
    if league.personal and not fixture:
        return [when]
    stage = f", {stage_of(fixture)}" if fixture else ""
    return [f"{league.name}, season {result.season}{stage}", when]


def valuable_note(name: str, team: str, figures: Figures) -> Item:
    deeds = [f"{figures.dealt} damage"] if figures.dealt else []
    if figures.knock_outs:
        deeds.append(counted(figures.knock_outs, "knock-out"))
    return Item(f"{name} ({team}), with {listed(deeds)}." if deeds else f"{name} ({team}).", "MVP")


def honours_note(terms: Terms, team: str, earned: dict[str, int]) -> Item:
    return Item(f"{team} earn {sum(earned.values())}, for {listed(earned)}.", terms.honour_initials)


def figure_titles(terms: Terms) -> tuple[str, ...]:
    return terms.hits.capitalize(), "Dealt", "Taken", "KOs", "Accuracy", terms.crits


def league_notes(league: League, result: Result) -> list[Item]:
    notes, best = [], most_valuable(league, result)
    for part in result.parts:
        name = league.teams[part.team].name
        notes += [valuable_note(seat.name, name, seat.figures) for seat in part.line_up if seat is best]
    notes += [honours_note(league.terms, league.teams[p.team].name, p.honours) for p in result.parts if p.honours]
    if result.note:
        notes.insert(0, Item(result.note, "Note"))
    if not has_table(league, league.seasons[result.season - 1]):
        return [*notes, Item(_record(league, result), "Record")]
    return [*notes, Item(_consequence(league, result), "Table")]


def _record(league: League, result: Result) -> str:
    """The two teams' meetings up to this one, told from the first team's side."""
    if not result.counts:
        return f"{'This result is void' if result.void else 'A friendly'}, so it does not count."
    team, other = sorted(result.teams, key=lambda team: (league.teams[team].guest, list(league.teams).index(team)))
    meetings = [met for met in results_of(league, team) if other in met.teams]
    form = form_in(meetings[: [met.id for met in meetings].index(result.id) + 1], team)
    return f"{league.teams[team].name} against {league.teams[other].name}: {record_text(form)}."


def ordinal(place: int) -> str:
    return f"{place}{'th' if 10 < place % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def _consequence(league: League, result: Result) -> str:
    season, fixture = league.seasons[result.season - 1], _fixture(league, result)
    if not result.counts:
        return f"{'This result is void' if result.void else 'A friendly'}, so the table is unchanged."
    if fixture and fixture.stage != "league":
        team, why = goes_through(season, result)
        prize = "are champions" if fixture.stage == "final" else "go through to the final"
        return f"{league.teams[team].name} {prize}" + (f", on {why}." if why else ".")
    results = table_results(league, season)
    at = [other.id for other in results].index(result.id)
    before = {row.team: place for place, row in enumerate(standings(league, season, results[:at]), 1) if row.played}
    moves = []
    for place, row in enumerate(standings(league, season, results[: at + 1]), 1):
        if row.team in result.teams:
            was = before.get(row.team)
            move = "stay" if was else "are"
            if was and was != place:
                move = f"{'climb' if place < was else 'drop'} from {ordinal(was)} to"
            moves.append(f"{row.name} {move} {ordinal(place)}, on {counted(row.points, 'point')}.")
    if moves and season.adjustments:
        moves.append("That leaves out points adjustments.")
    return " ".join(moves) or "Neither team is in the table."


def _side(league: League, result: Result, part: Part, letter: str) -> Iterator[Block]:
    marks = {"winners": result.winner == part.team, "conceded": part.conceded, "forfeited": part.forfeited}
    note = ", ".join(mark for mark, so in marks.items() if so)
    yield Heading(league.teams[part.team].name + (f": {note}" if note else ""), letter)
    if not part.line_up:
        yield Paragraph("No line-up was recorded.", "aside")
        return
    # If nobody noted anything, the blanks leave the columns out.
    any_noted = any(s.figures != Figures() or s.fate != "in" or s.wear for side in result.parts for s in side.line_up)
    rows, fates = [], {"in": "still in", "out": league.terms.out, "killed": "killed"}
    for seat in part.line_up:
        own, hits = seat.figures, f"{seat.wear.hits}/{seat.wear.max_hits}" if seat.wear else ""
        accuracy = f"{own.hits / own.shots:.0%} of {own.shots}" if own.shots else ""
        counts = [getattr(own, n) if noted(result, part.team, n) else DASH for n in ("dealt", "taken", "knock_outs")]
        figures = [hits, *counts, accuracy, own.criticals or "", fates[seat.fate]]
        rows.append([seat.name, kind_title(league, seat.kind), *(figures if any_noted else [""] * len(figures))])
    member = league.campaign.member.capitalize()
    yield grid_of([member, "Type", *figure_titles(league.terms), "Fate"], rows)


def result_summary(league: League, result: Result) -> Document:
    rules = league.rulebooks[result.rules]
    scenario = [s.title for s in league.campaign.scenarios(rules) if s.key == result.scenario]
    how = f": {result.how}" if result.how and result.kind == "match" else ""
    notes = ItemList(tuple(league_notes(league, result)))
    blocks: list[Block] = [Paragraph(f"{outcome_text(league, result)}{how}.", "lead"), notes]
    if result.kind == "match":
        for part, letter in zip(result.parts, "AB", strict=True):
            blocks += _side(league, result, part, letter)
        why = "Its log is missing, or no longer agrees with this result" if result.tracked else "It was not tracked"
        blocks.append(Paragraph(f"{why}, so there is no chart, no key moments and no word on the dice.", "aside"))
    return Document(league.title(result), " · ".join([*scenario, *occasion(league, result)]), (*blocks, credit(rules)))


def results_list(league: League, season: Season | None) -> Document:
    """Each match under its id, oldest first. It is a list, so that no id is ever wrapped."""
    items = tuple(
        Item(f"{r.played}: {league.title(r)}. {outcome_text(league, r)}{' (void)' if r.void else ''}.", r.id)
        for r in league.in_order(season)
        if r.contested
    )
    return Document(league.name, "Matches", (ItemList(items) if items else Paragraph("None has been played yet."),))
