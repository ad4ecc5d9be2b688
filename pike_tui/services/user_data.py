"""A user's data folder, and the ways into a match. What Home does not need is imported when it is first used."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pike_tui.common.errors import PikeError
from pike_tui.common.text import joined
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.engine.state import AnyState
from pike_tui.games.catalogue import game_called
from pike_tui.storage.digest import Digest, DigestFile
from pike_tui.storage.files import data_folder, fault_in
from pike_tui.storage.league_folders import is_out_of_play
from pike_tui.storage.matches import LeagueLink, MatchInfo, MatchStore
from pike_tui.storage.preferences import MyTeam, PreferenceFile

if TYPE_CHECKING:
    from pike_tui.services.league.leagues import Leagues
    from pike_tui.services.play.session import MatchSession


@dataclass(frozen=True)
class SavedMatch:
    """A line in a list of matches. One that cannot be read has a `fault` and nothing else."""

    id: str
    sides: str = ""
    scenario: str = ""
    standing: str = ""
    started: datetime | None = None
    finished: bool = False
    done_with: bool = False
    fault: str = ""
    league: LeagueLink | None = None


class UserData:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = data_folder(folder)
        self.matches = MatchStore(self.folder)
        self.preferences = PreferenceFile(self.folder)
        self.digest = DigestFile(self.folder)
        self.keys_file = self.folder / "keys.toml"

    def new_match(
        self, rules: BaseRules, start: AnyState, *, app_dice: bool = False, bots: Mapping[str, str] | None = None
    ) -> "MatchSession":
        info = MatchInfo(app_dice=app_dice, bots=dict(bots or {}))
        return self.adopt(Match(game_called(rules.game), rules, start), info)

    def adopt(self, match: Match, info: MatchInfo | None = None) -> "MatchSession":
        from pike_tui.services.play.session import begin

        return begin(self.matches, match, info or MatchInfo())

    @cached_property
    def leagues(self) -> "Leagues":
        from pike_tui.services.league.leagues import Leagues

        return Leagues(self.folder)

    def fresh_digest(self, mine: MyTeam) -> Digest:
        """This reads the whole league, so a screen calls it on another thread."""
        from pike_tui.services.league.leagues import Leagues
        from pike_tui.services.league.my_team import fresh_digest

        # Its own `Leagues`, because a store notes what is read while the screen's thread holds a lock.
        return fresh_digest(Leagues(self.folder), mine)

    def open_match(self, match_id: str) -> "MatchSession":
        from pike_tui.services.play.session import MatchSession

        file = self.matches.file(match_id)
        match, info = file.open()
        file.back_up(match, info)
        session = MatchSession(match, info, file)
        if not file.claimed:
            session.save()
        return session

    def read_match(self, match_id: str) -> Match:
        """To look at. It takes no lock and writes nothing."""
        return self.matches.file(match_id).load()[0]

    def _out_of_play(self, league_id: str) -> bool:
        return is_out_of_play(self.folder / "leagues", league_id)

    def under_way(self, league_id: str) -> list[SavedMatch]:
        """A league's matches that are started and not yet recorded."""
        return [m for m in self.saved_matches(unfinished=True) if m.league and m.league.league == league_id]

    def saved_matches(self, *, unfinished: bool = False) -> Iterator[SavedMatch]:
        """Most recently played first. Each file is read only when its turn comes."""
        for match_id in self.matches.ids(unfinished=unfinished):
            saved = self.saved_match(match_id)
            if not (unfinished and (saved.done_with or (saved.league and self._out_of_play(saved.league.league)))):
                yield saved

    def saved_match(self, match_id: str) -> SavedMatch:
        try:
            match, info = self.matches.file(match_id).load()
        except PikeError as error:
            return SavedMatch(match_id, fault=fault_in(error))
        overview, result = match.game.overview(match.rules, match.state), match.state.result
        return SavedMatch(
            match_id,
            sides=overview.versus,
            scenario=f"{overview.title}, bot play" if info.league and info.league.bot_play else overview.title,
            standing=match.spell(str(result)) if result else joined(overview.turn, overview.phase),
            started=info.started,
            finished=bool(result),
            done_with=info.done_with(match),
            league=info.league,
        )
