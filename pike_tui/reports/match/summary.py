"""The summary of a match, finished or not, for any game."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from pike_tui.engine.events import Note, log_lines, mention
from pike_tui.engine.figures import Figures, figures
from pike_tui.engine.match import Match
from pike_tui.engine.views import Overview, SideRows, UnitRow
from pike_tui.games.campaign import Campaign
from pike_tui.games.catalogue import game_called
from pike_tui.league.model import League, Result
from pike_tui.reports.art.crest import Crest, crests_for
from pike_tui.reports.document import (
    Block,
    Chart,
    Column,
    Document,
    Grid,
    Heading,
    Item,
    ItemList,
    PageBreak,
    Paragraph,
    Series,
    SideBySide,
    Tile,
    Tiles,
)
from pike_tui.reports.league.crests import team_crests
from pike_tui.reports.league.names import with_present_names
from pike_tui.reports.league.result import figure_titles, honours_note, league_notes, occasion, valuable_note
from pike_tui.reports.match.final_board import final_board
from pike_tui.reports.match.headline import headline, scoreline
from pike_tui.reports.match.luck import METHOD, dice_tiles
from pike_tui.reports.match.moments import Moment, heaviest_blow, key_moments
from pike_tui.reports.render.layout import wrap
from pike_tui.reports.rules.reference import credit

_ROOMY = 12
"""With more units than this, there is room for fewer key moments."""


def summary(
    match: Match,
    league: League | None = None,
    result: Result | None = None,
    *,
    log: bool = False,
    bots: Mapping[str, str] | None = None,
) -> Document:
    """Given its `league` and its `result` there, it also names the fixture and says how the standings changed."""
    if league and result:
        match = with_present_names(match, league, result)
    overview, counted = match.game.overview(match.rules, match.state), figures(match)
    notes = [*_most_valuable(match, overview, counted), *_honours(match, overview)]
    notes = league_notes(league, result) if league and result else notes
    game = game_called(match.rules.game)
    recap, crests = game.printouts.recap(match.rules, match.states), _crests(overview, league, result)
    blocks: list[Block] = [scoreline(match, overview, recap, crests), Paragraph(_outcome(match, overview), "lead")]
    blocks += [ItemList(tuple(notes))] if notes else []
    blocks += _tiles(match, counted)
    for side in overview.sides:
        played_by = f", played by the {bots[side.id]} bot" if bots and side.id in bots else ""
        blocks.append(Heading(_side_title(match, side) + played_by, side.id, crests[side.id]))
        blocks.append(_line_up(game.campaign, side, counted))
    overruled = [
        Moment(turn, match.spell(f"{entry.title}. {event.text}."))
        for entry, turn in zip(match.entries, (state.turn for state in match.states[1:]), strict=True)
        for event in entry.events
        if isinstance(event, Note) and event.tone == "overruled"
    ]
    most = 8 if sum(len(side.units) for side in overview.sides) <= _ROOMY else 5
    story: list[Block] = []
    for title, moments in (("Key moments", key_moments(match, most)), ("Rules overruled", overruled)):
        if moments:
            story += [Heading(title), _by_turn(moments)]
    pictures = [*_hits_by_turn(match, overview, crests)]
    if recap.board:
        pictures[:0] = Heading("Final board" if match.state.result else "The board"), final_board(recap.board, crests)
    columns = tuple(SideBySide(tuple(column), 1) for column in (story, pictures) if column)
    blocks += [SideBySide(columns, len(columns))] if columns else []
    blocks += [*_small_print(match, overview), *(_log(match) if log else ())]
    title, versus = headline(match, overview, recap), overview.versus
    about = [f"{overview.title}, {overview.turn.lower()}"]
    about += [versus] if title != versus and len(overview.sides) == 2 else []
    about += occasion(league, result) if league and result else []
    return Document(title, " · ".join(about), tuple(blocks), one_page=True)


def _crests(overview: Overview, league: League | None, result: Result | None) -> dict[str, Crest]:
    """By side. A league's team has the crest that it has everywhere else."""
    crests = crests_for(side.name for side in overview.sides)
    if league and result:
        crests |= {league.teams[team].name: team_crests(league)[team] for team in result.teams}
    return {side.id: crests[side.name] for side in overview.sides}


def _tiles(match: Match, counted: dict[str, Figures]) -> Iterator[Tiles]:
    tiles = dice_tiles(match)
    if heaviest := heaviest_blow(match):
        if not tiles:
            tiles.append(Tile("Damage dealt", str(sum(own.dealt for own in counted.values()))))
            tiles.append(Tile("Knock-outs", str(sum(own.knock_outs for own in counted.values()))))
        tiles.insert(0, Tile("Heaviest attack", match.spell(f"{heaviest[1]}, by {mention(heaviest[0].by)}")))
    if tiles:
        yield Tiles(tuple(tiles))


def _outcome(match: Match, overview: Overview) -> str:
    if match.state.result:
        return match.spell(f"{match.state.result}.")
    if not match.state.turn:
        return "The match has not started."
    when = f"in the {overview.phase} phase of" if overview.phase else "after"
    return f"Unfinished: play stands {when} turn {match.state.turn}."


def _most_valuable(match: Match, overview: Overview, counted: dict[str, Figures]) -> Iterator[Item]:
    """As a league would choose: by damage, then knock-outs, then the winning side."""
    if not match.state.result:
        return
    winner = match.state.result.winner
    rows = [(counted[row.id], side, row) for side in overview.sides for row in side.units if row.crewed]
    own, side, row = max(rows, key=lambda one: (one[0].dealt, one[0].knock_outs, one[1].id == winner))
    if own.dealt:
        yield valuable_note(match.state.names()[row.id], side.name, own)


def _honours(match: Match, overview: Overview) -> Iterator[Item]:
    campaign = game_called(match.rules.game).campaign
    for side in overview.sides:
        if earned := campaign.honours(match.rules, match.state, side.id):
            yield honours_note(campaign.terms, side.name, earned)


def _shortened(name: str) -> str:
    """A side's name, cut to fit a chart's key."""
    first, *rest = wrap(name, 40)
    return f"{first}…" if rest else first


def _hits_by_turn(match: Match, overview: Overview, crests: Mapping[str, Crest]) -> Iterator[Block]:
    ends = {state.turn: state for state in match.states}
    if len(ends) < 2:
        return
    overviews = [match.game.overview(match.rules, state) for state in ends.values()]
    series = []
    for at, side in enumerate(overview.sides):
        hits = (sum(row.hits for row in then.sides[at].units if row.crewed and not row.fate) for then in overviews)
        series.append(Series(_shortened(side.name), tuple(hits), crests[side.id]))
    title = f"{game_called(match.rules.game).campaign.terms.hits.capitalize()} still in the fight, by turn"
    yield Chart(title, tuple(str(turn or "Start") for turn in ends), tuple(series))


def _log(match: Match) -> Iterator[Block]:
    yield from (PageBreak(), Heading("Full log"))
    for turn, played in groupby(zip(match.entries, match.states[1:], strict=True), lambda pair: pair[1].turn):
        logged = ([match.spell(note.text).rstrip(".") for note in log_lines(entry.events)] for entry, _ in played)
        if items := tuple(Item(". ".join(lines) + ".") for lines in logged if lines):
            yield from (Heading(f"Turn {turn}" if turn else "Setup"), ItemList(items))


def _side_title(match: Match, side: SideRows) -> str:
    pilots = [row for row in side.units if row.crewed]
    result = match.state.result
    notes = ["winners"] if result and result.winner == side.id else []
    if match.state.sides[side.id].conceded:
        notes.append("conceded")
    notes.append(f"{sum(not row.fate for row in pilots)} of {len(pilots)} still in")
    return f"{side.name}: {', '.join(notes)}"


def _line_up(campaign: Campaign, side: SideRows, counted: dict[str, Figures]) -> Grid:
    rows = tuple((_called(row), row.kind, *_numbers([row], counted), row.fate or "still in") for row in side.units)
    numbers = (Column(title, "right") for title in figure_titles(campaign.terms))
    columns = (Column(campaign.member.capitalize()), Column("Type"), *numbers, Column("Fate"))
    return Grid(columns, rows, ("Total", "", *_numbers(side.units, counted), ""))


def _called(row: UnitRow) -> str:
    return row.id if row.name == row.id else f"{row.id} {row.name}"


def _numbers(rows: Sequence[UnitRow], counted: dict[str, Figures]) -> tuple[str, ...]:
    own = [counted[row.id] for row in rows]
    shots, hits = sum(one.shots for one in own), sum(one.hits for one in own)
    return (
        f"{sum(row.hits for row in rows)}/{sum(row.max_hits for row in rows)}",
        str(sum(one.dealt for one in own)),
        str(sum(one.taken for one in own)),
        str(sum(one.knock_outs for one in own)),
        f"{hits / shots:.0%} of {shots}" if shots else "-",
        str(sum(one.criticals for one in own)),
    )


def _by_turn(moments: Sequence[Moment]) -> ItemList:
    # A blank label keeps the margin, where an empty one would get a bullet.
    labels = [f"Turn {moment.turn}" if moment.turn else "Setup" for moment in moments]
    shown = (" " if label == previous else label for previous, label in pairwise(["", *labels]))
    return ItemList(tuple(Item(moment.text, label) for moment, label in zip(moments, shown, strict=True)))


def _small_print(match: Match, overview: Overview) -> Iterator[Block]:
    terms = game_called(match.rules.game).campaign.terms
    key = f"Dealt, KOs and {terms.crits} count only harm to enemies. Accuracy is of {terms.shots}."
    if any(row.out and not row.crewed for side in overview.sides for row in side.units):
        key += " A vehicle is a KO for whoever destroys it, but only pilots count in the score and a league's table."
    yield Paragraph(f"{key} {METHOD}" if dice_tiles(match) else key, "aside")
    yield credit(match.rules)
