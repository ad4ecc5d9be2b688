"""A user's data folder, and the ways into a match."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pike_tui.engine.errors import PikeError
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets import BaseRules
from pike_tui.engine.state import AnyState
from pike_tui.games import game_called
from pike_tui.services.table import Table
from pike_tui.storage.files import data_folder
from pike_tui.storage.matches import LeagueLink, MatchFile, MatchInfo, MatchStore
from pike_tui.storage.preferences import PreferenceFile

if TYPE_CHECKING:
    from pike_tui.services.cards import Library
    from pike_tui.services.leagues import Leagues
    from pike_tui.storage.leagues import LeagueStore


@dataclass(frozen=True)
class SavedMatch:
    """A line in a list of matches. One that cannot be read has a `fault` and nothing else."""

    id: str
    sides: str = ""
    scenario: str = ""
    standing: str = ""
    started: datetime | None = None
    finished: bool = False
    fault: str = ""
    league: LeagueLink | None = None


class Desk:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = data_folder(folder)
        self.matches = MatchStore(self.folder)
        self.preferences = PreferenceFile(self.folder)

    def new_match(self, rules: BaseRules, start: AnyState, *, app_dice: bool = False) -> Table:
        return self.adopt(Match(game_called(rules.game), rules, start), MatchInfo(app_dice=app_dice))

    def adopt(self, match: Match, info: MatchInfo | None = None) -> Table:
        """Give a match a file. If that cannot be written, the table says so and play can still start."""
        info = info or MatchInfo()
        table = self._table(match, info, self.matches.file(info.id))
        table.save()
        return table

    def _table(self, match: Match, info: MatchInfo, file: MatchFile) -> Table:
        table = Table(match, info, file)
        table.report = self.leagues.report if info.league else None
        return table

    @cached_property
    def leagues(self) -> "Leagues":
        # Imported when first needed, to keep the launch quick.
        from pike_tui.services.leagues import Leagues

        return Leagues(self)

    @cached_property
    def league_store(self) -> "LeagueStore":
        from pike_tui.storage.leagues import LeagueStore

        return LeagueStore(self.folder / "leagues")

    @cached_property
    def cards(self) -> "Library":
        from pike_tui.services.cards import Library

        return Library(self.folder)

    def open_match(self, match_id: str) -> Table:
        file = self.matches.file(match_id)
        match, info = file.open()
        file.back_up(match, info)
        table = self._table(match, info, file)
        if not file.claimed or (match.state.result and not info.done_with(match)):
            table.save()
        return table

    def _out_of_play(self, league_id: str) -> bool:
        return league_id in self.league_store.deleted.ids() + self.league_store.incoming.ids()

    def saved_matches(self, *, unfinished: bool = False) -> Iterator[SavedMatch]:
        """Most recently played first. Each file is read only when its turn comes."""
        for match_id in self.matches.ids(unfinished=unfinished):
            try:
                match, info = self.matches.file(match_id).load()
            except PikeError as error:
                yield SavedMatch(match_id, fault=str(error))
                continue
            if unfinished and info.league and self._out_of_play(info.league.league):
                continue
            board, result = match.game.board(match.rules, match.state), match.state.result
            if not (unfinished and info.done_with(match)):
                sides = " v ".join(side.name for side in board.sides)
                standing = match.spell(str(result)) if result else ", ".join(filter(None, [board.turn, board.phase]))
                yield SavedMatch(
                    match_id, sides, board.title, standing, info.started, finished=bool(result), league=info.league
                )
