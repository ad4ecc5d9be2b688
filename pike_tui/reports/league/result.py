"""Reports on a league's result: how it changed the standings, and a summary for a match with no journal."""

from collections.abc import Iterator

from pike_tui.common.text import counted, listed
from pike_tui.engine.figures import Figures
from pike_tui.games.campaign import Terms
from pike_tui.league.competition.opponents import form_in, results_of
from pike_tui.league.competition.play_offs import goes_through
from pike_tui.league.competition.standings import has_table, knock_outs, knock_outs_noted, standings, table_results
from pike_tui.league.model import Fixture, Injury, League, Part, Result, Season
from pike_tui.league.pilots.careers import experience_for, most_valuable
from pike_tui.reports.document import Block, Document, Heading, Item, ItemList, Paragraph, Score, Scoreline, grid_of
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.league.names import present_name
from pike_tui.reports.league.noted import noted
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
        notes += [
            valuable_note(present_name(league, seat), name, seat.figures) for seat in part.line_up if seat is best
        ]
    notes += [honours_note(league.terms, league.teams[p.team].name, p.honours) for p in result.parts if p.honours]
    notes += [*_experience(league, result), *_aftermath(league, result)]
    if result.note:
        notes.insert(0, Item(result.note, "Note"))
    if not has_table(league, league.seasons[result.season - 1]):
        return [*notes, Item(_record(league, result), "Record")]
    return [*notes, Item(_consequence(league, result), "Table")]


def _injury(injury: Injury) -> str:
    effects = [f"misses {counted(injury.misses, 'match', 'matches')}"] if injury.misses else []
    if injury.loses:
        effects.append(f"loses {injury.loses} {injury.attribute.capitalize() or 'from an attribute'}")
    return listed(effects)


def _aftermath(league: League, result: Result) -> Iterator[Item]:
    """Deaths, and whatever injuries and advances have been settled so far."""
    hurt, advances = [], []
    for part in result.parts:
        hurt += [f"{present_name(league, seat)} is killed." for seat in part.line_up if seat.fate == "killed"]
        injuries = {pilot: _injury(injury) for pilot, injury in part.injuries.items()}
        hurt += [f"{league.pilot(pilot).name} {injury}." for pilot, injury in injuries.items() if injury]
        for pilot, taken in part.advances.items():
            if gains := [f"+{taken.count(name)} {name.capitalize()}" for name in dict.fromkeys(taken)]:
                advances.append(f"{league.pilot(pilot).name} takes {listed(gains)}.")
    yield from (Item(" ".join(news), label) for label, news in (("Injuries", hurt), ("Advances", advances)) if news)


def _experience(league: League, result: Result) -> Iterator[Item]:
    """Who earned how much, the most first."""
    earners: dict[int, list[str]] = {}
    gives, best = league.rulebooks[result.rules].season.experience, most_valuable(league, result)
    for part in result.parts if result.counts and result.kind == "match" else ():
        for seat in part.line_up:
            if seat.pilot and (gain := experience_for(gives, seat, won=result.winner == part.team, best=seat is best)):
                earners.setdefault(gain, []).append(present_name(league, seat))
    if earners:
        yield Item(
            " ".join(f"+{gain} {listed(earners[gain])}." for gain in sorted(earners, reverse=True)), "Experience"
        )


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
    if not part.line_up:
        return
    yield Heading(league.teams[part.team].name + (f": {note}" if note else ""), letter, team_crests(league)[part.team])
    # The blanks leave out the columns that nobody noted.
    fates_noted = any(seat.fate != "in" or seat.wear for side in result.parts for seat in side.line_up)
    rows, fates = [], {"in": "still in", "out": league.terms.out, "killed": "killed"}
    for seat in part.line_up:
        own, hits = seat.figures, f"{seat.wear.hits}/{seat.wear.max_hits}" if seat.wear else ""
        accuracy = f"{own.hits / own.shots:.0%} of {own.shots}" if own.shots else ""
        counts = [getattr(own, n) if noted(result, part.team, n) else "" for n in ("dealt", "taken", "knock_outs")]
        figures = [hits, *counts, accuracy, own.criticals or "", fates[seat.fate] if fates_noted else ""]
        rows.append([present_name(league, seat), kind_title(league, seat.kind), *figures])
    member = league.campaign.member.capitalize()
    yield grid_of([member, "Type", *figure_titles(league.terms), "Fate"], rows)


def _headline(league: League, result: Result) -> str:
    first, second = (league.teams[team].name for team in sorted(result.teams, key=lambda team: team != result.winner))
    if result.kind == "forfeit":
        return f"{first} win by forfeit" if result.winner else f"{first} and {second} both forfeit"
    return f"{first} beat {second}" if result.winner else f"{first} and {second} draw"


def knock_outs_tell(result: Result) -> bool:
    """Whether they can be its score, in place of W, D or L: somebody noted them, and any winners led on them."""
    if result.kind != "match" or not knock_outs_noted(result):
        return False
    winner = result.winner
    return not winner or knock_outs(result, winner) > knock_outs(result, result.against(winner).team)


def _scoreline(league: League, result: Result) -> Scoreline:
    scored, crests = knock_outs_tell(result), team_crests(league)
    sides = []
    for team in result.teams:
        score, won = str(knock_outs(result, team)) if scored else result.outcome(team), team == result.winner
        sides.append(Score(league.teams[team].name, score, "winners" if won else "", crests[team], won))
    return Scoreline(tuple(sides), "knock-outs" if scored else "")


def result_summary(league: League, result: Result) -> Document:
    rules = league.rulebooks[result.rules]
    scenario = [s.title for s in league.campaign.scenarios(rules) if s.key == result.scenario]
    how = f": {result.how}" if result.how and result.kind == "match" else ""
    notes = ItemList(tuple(league_notes(league, result)))
    blocks: list[Block] = [
        _scoreline(league, result),
        Paragraph(f"{outcome_text(league, result)}{how}.", "lead"),
        notes,
    ]
    if result.kind == "match":
        for part, letter in zip(result.parts, "AB", strict=True):
            blocks += _side(league, result, part, letter)
        why = "Its log is missing, or no longer agrees with this result" if result.tracked else "It was not tracked"
        blocks.append(Paragraph(f"{why}, so there is no chart, no key moments and no word on the dice.", "aside"))
    about = " · ".join([*scenario, league.title(result), *occasion(league, result)])
    return Document(_headline(league, result), about, (*blocks, credit(rules)), one_page=True)


def results_list(league: League, season: Season | None) -> Document:
    """Each match under its id, oldest first. It is a list, so that no id is ever wrapped."""
    items = tuple(
        Item(f"{r.played}: {league.title(r)}. {outcome_text(league, r)}{' (void)' if r.void else ''}.", r.id)
        for r in league.in_order(season)
        if r.contested
    )
    return Document(league.name, "Matches", (ItemList(items) if items else Paragraph("None has been played yet."),))
