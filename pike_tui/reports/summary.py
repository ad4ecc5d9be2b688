"""The summary of a match, finished or not, for any game."""

from collections.abc import Iterator, Sequence

from pike_tui.engine.events import Note
from pike_tui.engine.figures import Figures, figures
from pike_tui.engine.match import Match
from pike_tui.engine.text import listed
from pike_tui.engine.views import Board, SideRows, UnitRow
from pike_tui.reports.document import Block, Column, Document, Grid, Heading, Item, Listing, Paragraph
from pike_tui.reports.moments import Moment, key_moments

_COLUMNS = (
    Column("Pilot"),
    Column("Type"),
    *(Column(title, "right") for title in ("Hits", "Dealt", "Taken", "KOs", "Accuracy", "Crits")),
    Column("Fate"),
)


def summary(match: Match) -> Document:
    board, counted = match.game.board(match.rules, match.state), figures(match)
    blocks: list[Block] = [Paragraph(_standing(match, board), "lead"), *_most_damage(match, board, counted)]
    for side in board.sides:
        blocks += [Heading(_side_title(match, side), side.id), _line_up(side, counted)]
    overruled = [
        Moment(turn, match.spell(f"{entry.title}. {event.text}."))
        for entry, turn in zip(match.entries, (state.turn for state in match.states[1:]), strict=True)
        for event in entry.events
        if isinstance(event, Note) and event.tone == "overruled"
    ]
    for title, moments in (("Key moments", key_moments(match)), ("Rules overruled", overruled)):
        if moments:
            blocks += [Heading(title), _by_turn(moments)]
    sides = " v ".join(side.name for side in board.sides)
    return Document(sides, f"{board.title}, {board.turn.lower()}", (*blocks, *_small_print(match)))


def _standing(match: Match, board: Board) -> str:
    if match.state.result:
        return match.spell(f"{match.state.result}.")
    if not match.state.turn:
        return "The match has not started."
    when = f"in the {board.phase} phase of" if board.phase else "after"
    return f"Unfinished: play stands {when} turn {match.state.turn}."


def _most_damage(match: Match, board: Board, counted: dict[str, Figures]) -> Iterator[Block]:
    if most := max((own.dealt for own in counted.values()), default=0):
        names = match.state.names()
        best = [
            f"{names[row.id]} ({side.name})"
            for side in board.sides
            for row in side.units
            if counted[row.id].dealt == most
        ]
        yield Paragraph(f"Most damage: {listed(best)}, with {most}{' each' * (len(best) > 1)}.")


def _side_title(match: Match, side: SideRows) -> str:
    pilots = [row for row in side.units if row.crewed]
    result = match.state.result
    notes = ["winners"] if result and result.winner == side.id else []
    notes += ["conceded"] if match.state.sides[side.id].conceded else []
    notes.append(f"{sum(not row.out for row in pilots)} of {len(pilots)} still in")
    return f"{side.name}: {', '.join(notes)}"


def _line_up(side: SideRows, counted: dict[str, Figures]) -> Grid:
    rows = tuple((_called(row), row.kind, *_numbers([row], counted), row.fate or "still in") for row in side.units)
    return Grid(_COLUMNS, rows, ("Total", "", *_numbers(side.units, counted), ""))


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


def _by_turn(moments: Sequence[Moment]) -> Listing:
    # A blank label keeps the margin, where an empty one would get a bullet.
    labels = [f"Turn {moment.turn}" if moment.turn else "Setup" for moment in moments]
    return Listing(
        tuple(
            Item(moment.text, " " if label == previous else label)
            for moment, label, previous in zip(moments, labels, ["", *labels], strict=False)
        )
    )


def _small_print(match: Match) -> Iterator[Block]:
    rules = match.rules
    yield Paragraph("Dealt, KOs and Crits count only harm to enemies. Accuracy is of shots fired.", "aside")
    named = "" if rules.title in rules.credit else f"Played under {rules.title}."
    house = "The tables in use include house values, which are not official." * ("house" in rules.origins.values())
    yield Paragraph(" ".join(filter(None, [named, rules.credit, house])), "aside")
