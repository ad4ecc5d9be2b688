"""Keeping a match in play in its file, and knowing whether its league has the result."""

from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import file_name, twin_id
from pike_tui.engine.match import Match
from pike_tui.storage.files import Unreadable, stamp
from pike_tui.storage.matches import ChangedElsewhere, LeagueLink, MatchFile, MatchInfo


class FinishedMatch(NamedTuple):
    """A copy for its league, which another thread can record while play goes on."""

    match: Match
    id: str
    link: LeagueLink
    played: date


class Saving:
    def __init__(self, match: Match, info: MatchInfo, file: MatchFile) -> None:
        self.match, self.info, self.file = match, info, file
        self.fault = ""
        """Why the last save failed."""
        self.news = ""
        """What happened to the file behind the players' backs."""
        self._unrecorded = ""
        self._recorded = list(match.entries) if info.league and info.league.recorded else None

    def save(self) -> None:
        if link := self.info.league:
            # After an undo and a redo the league has this match already, and may have corrected it since.
            link.recorded = self.match.entries == self._recorded
        try:
            self._write()
        except PikeError as error:
            self.fault = str(error)
        else:
            self.fault = ""

    def _write(self) -> None:
        gone = self.file.gone
        try:
            self.file.save(self.match, self.info)
        except ChangedElsewhere:
            self._go_on_as_twin()
        except Unreadable:
            self.file.back_up(self.match, self.info)
            raise
        if gone:
            self.file.back_up(self.match, self.info)
            self.news = self._made_afresh()

    def _go_on_as_twin(self) -> None:
        """Both are somebody's play, so the file is left alone and this one gets another."""
        self.file.release()
        self.info.id = twin_id(self.info.id)
        self.file = MatchFile(self.file.path.with_stem(self.info.id))
        self.news = "This match's file was changed elsewhere. Both are kept, under Saved matches"
        if link := self.info.league:
            link.recorded, self._recorded = False, None
            self.news += ", and the league counts only the one finished last"
        self.file.save(self.match, self.info)

    def _made_afresh(self) -> str:
        news, link = "This match's file or folder was moved or deleted, so it has been saved afresh", self.info.league
        if link and not stamp(self.file.path.parents[1] / "leagues" / file_name(link.league)):
            return f"{news}. Its league is gone too: put that back before the result can be recorded"
        return news

    # Recording, which is `services/league/recording.py`'s job

    @property
    def unrecorded(self) -> str:
        """Why the league does not have the result yet."""
        return self._unrecorded if self._awaits_recording else ""

    @property
    def _awaits_recording(self) -> bool:
        return bool(self.match.state.result) and not self.info.done_with(self.match)

    def to_record(self) -> FinishedMatch | None:
        match, link = self.match, self.info.league
        if not link or self.fault or not self._awaits_recording:
            return None
        copy = Match(match.game, match.rules, match.start, match.revisions, match.undone)
        return FinishedMatch(copy, self.info.id, replace(link), self.info.started.date())

    def note_recording(self, finished: FinishedMatch, fault: str) -> None:
        self._unrecorded = fault
        # A twin that was made meanwhile has still to be recorded.
        if not fault and finished.id == self.info.id and self.info.league:
            self.info.league.earlier_endings = finished.link.earlier_endings
            self._recorded = finished.match.entries
