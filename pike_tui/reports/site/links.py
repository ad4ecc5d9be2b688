"""Turning the names in a report into links."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from markupsafe import Markup
from msgspec.structs import replace

from pike_tui.league.model import League, Pilot, Result, Team
from pike_tui.league.pilots.teams import undeleted_teams
from pike_tui.reports.document import Block, Frame, Grid, Heading, ItemList, Paragraph, Scoreline, SideBySide, Tiles
from pike_tui.reports.league.pilot import match_label
from pike_tui.reports.site.addresses import match_address, pilot_address, team_address
from pike_tui.reports.site.folding import foldable
from pike_tui.reports.site.marked import Marked, link, marked


def shown_pilots(team: Team) -> list[Pilot]:
    return [pilot for pilot in team.pilots.values() if "deleted" not in (pilot.shelf, team.shelf)]


class Links:
    """The links of one page. A name that could mean two pages is left as text, unless its team is named beside it."""

    def __init__(self, league: League, here: str, teams: Collection[str] | None = None) -> None:
        """With `teams`, only their pilots are looked for."""
        self._league, self._here = league, here
        self._teams = {team.name: team_address(team.id) for team in undeleted_teams(league)}
        self._pilots: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for team in league.teams.values():
            for pilot in shown_pilots(team) if teams is None or team.id in teams else ():
                self._pilots[pilot.name].append((team.name, pilot_address(pilot.id)))
        self._matches: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._section = ""
        # In a sentence, a name such as "7" or "A" is more likely to be something else.
        names = [name for name in {*self._teams, *self._pilots} if len(name) > 1 and any(map(str.isalpha, name))]
        longest_first = "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))
        self._names = re.compile(rf"(?<!\w)({longest_first or '(?!)'})(?!\w)")

    def expect_matches(self, team: str, results: Iterable[Result]) -> None:
        """The matches that the page lists, in its order, since two on one day can read the same."""
        for result in results:
            self._matches[str(result.played), match_label(self._league, result, team)].append(match_address(result.id))

    def added_to(self, block: Block) -> Block:
        match block:
            case Heading():
                self._section = block.text
                return replace(block, text=self.text(block.text))
            case Paragraph():
                return replace(block, text=self.text(block.text))
            case ItemList():
                return ItemList(tuple(replace(item, text=self.text(item.text)) for item in block.items))
            case Tiles():
                return replace(block, tiles=tuple(replace(one, value=self.text(one.value)) for one in block.tiles))
            case Scoreline():
                return replace(block, sides=tuple(replace(side, name=self._team(side.name)) for side in block.sides))
            case Grid():
                return foldable(replace(block, rows=tuple(self._row(block, row) for row in block.rows)))
            case Frame():
                self._section = block.title
                return replace(block, title=self.text(block.title), blocks=tuple(map(self.added_to, block.blocks)))
            case SideBySide():
                return replace(block, blocks=tuple(map(self.added_to, block.blocks)))
        return block

    def _link(self, text: str, address: str | None) -> str:
        return link(text, address) if address and address != self._here else text

    def _team(self, name: str) -> str:
        return self._link(name, self._teams.get(name))

    def _pilot(self, name: str, beside: Sequence[str]) -> str:
        found = self._pilots.get(name, [])
        if len(found) > 1:
            found = [(team, page) for team, page in found if any(_opens_with(text, team) for text in beside)]
        return self._link(name, found[0][1]) if len(found) == 1 else name

    def text(self, text: str, beside: Sequence[str] = ()) -> str:
        parts = self._names.split(text)
        if len(parts) == 1 or isinstance(text, Marked):
            return text
        for at in range(1, len(parts), 2):
            name = parts[at]
            # As in "Ace (Ants)".
            bracketed = parts[at + 2 : at + 3] if parts[at + 1] == " (" else []
            is_team = name in self._teams and not (bracketed and name in self._pilots)
            parts[at] = self._team(name) if is_team else self._pilot(name, bracketed or beside)
        return marked(text, Markup().join(parts))

    def _row(self, grid: Grid, row: tuple[str, ...]) -> tuple[str, ...]:
        cells, member = dict(zip(grid.titles, row, strict=False)), self._league.campaign.member.capitalize()
        beside = [cells.get("Team") or self._section]

        def linked(title: str, cell: str) -> str:
            if isinstance(cell, Marked):
                return cell
            if title == "Match" and (pages := self._matches.get((cells.get("Date", ""), cell))):
                return link(cell, pages.pop(0))
            if title == "Team" and cell in self._teams:
                return self._team(cell)
            if title == member and cell in self._pilots:
                return self._pilot(cell, beside)
            return self.text(cell, beside) if title in (member, "Team", "Holder", "Fate") else cell

        return tuple(map(linked, grid.titles, row))


def _opens_with(text: str, name: str) -> bool:
    return text == name or text.startswith((f"{name}:", f"{name},"))
