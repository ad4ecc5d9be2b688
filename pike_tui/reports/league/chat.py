"""The poster as a few lines to paste into a chat. It has no tables, because chats have no fixed-width font."""

from collections.abc import Iterator

from pike_tui.common.text import counted, listed
from pike_tui.league.competition.play_offs import champion
from pike_tui.league.competition.standings import Standing, standings
from pike_tui.league.honours import Leader, leaders
from pike_tui.league.model import League, Season
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.reports.document import Block, Document, Heading, Item, ItemList, Paragraph
from pike_tui.reports.league.news import LEADING, Pairing, bulletins, how_far
from pike_tui.reports.render.markdown import as_markdown

LONGEST_MESSAGE = 2000
"""What Discord takes in one message."""


def chat_message(league: League, season: Season) -> Document:
    """Its lists are cut short if that is the only way to fit one message."""
    league_state, table = LeagueState(league), standings(league, season)
    lists: dict[str, list[Item]] = {}
    if any(row.played or row.points for row in table):
        lists["Table"] = [_place(place, row) for place, row in enumerate(table, 1)]
    else:
        lists["The teams"] = [Item(row.name) for row in table]
    for bulletin in bulletins(league, season):
        title = f"{bulletin.title}, {bulletin.note}" if bulletin.note else bulletin.title
        lists[title] = [Item(_match(pairing)) for pairing in bulletin.pairings]
    boards = {board: leaders(league_state, board, season.number) for board in LEADING}
    lists["Leaders"] = [Item(_best(rows), f"{board}:") for board, rows in boards.items() if rows]
    if most_points := max((row.honour_points for row in table), default=0):
        holders = [row.name for row in table if row.honour_points == most_points]
        lists["Leaders"].append(Item(_holders(holders, most_points), f"{league.terms.honour_points}:"))
    team = champion(league, season)
    lead = [Paragraph(f"Champions: {league.teams[team].name}", "lead")] if team else []
    for most in (max(map(len, lists.values())), 32, 24, 16, 12, 10, 8, 6, 4, 3, 2, 1):
        message = Document(league.name, how_far(league, season), (*lead, *_cut(lists, most)))
        if len(as_markdown(message)) <= LONGEST_MESSAGE:
            break
    return message


def _cut(lists: dict[str, list[Item]], most: int) -> Iterator[Block]:
    for title, items in lists.items():
        if items:
            more = [Item(f"and {len(items) - most} more")] if len(items) > most else []
            yield from (Heading(title), ItemList((*items[:most], *more)))


def _place(place: int, row: Standing) -> Item:
    name = f"{row.name} (withdrawn)" if row.withdrawn else row.name
    record = f" from {row.played}" if row.played else ""
    return Item(f"{name}, {counted(row.points, 'pt')}{record}", f"{place}.")


def _match(pairing: Pairing) -> str:
    if pairing.knock_outs:
        return f"{pairing.text}, KOs {pairing.score}"
    return f"{pairing.text}, {pairing.scenario}" if pairing.scenario else pairing.text


def _best(rows: list[Leader]) -> str:
    return _holders([f"{row.name} ({row.team})" for row in rows if row.score == rows[0].score], rows[0].score)


def _holders(names: list[str], score: int) -> str:
    return f"{listed(names if len(names) <= 2 else [names[0], f'{len(names) - 1} others'])}, {score}"
