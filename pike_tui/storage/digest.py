"""What Home shows of the player's own team, kept so that a launch need not read its league."""

from contextlib import suppress
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Struct

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import file_name
from pike_tui.common.reading import read_bytes
from pike_tui.games.campaign import Wear
from pike_tui.storage.files import Stamp, stamp, write_whole
from pike_tui.storage.preferences import MyTeam

_LIMIT = 1_000_000


class Source(Struct, frozen=True):
    """What a digest was made from. The day matters because it decides which fixture is next."""

    mine: MyTeam
    stamp: Stamp | None
    day: date


class Member(Struct, frozen=True):
    name: str
    kind: str
    wear: Wear | None
    absence: str
    """Why they miss the next match, or nothing."""


class Digest(Struct, frozen=True, kw_only=True):
    """It is only ever shown: play always starts from the league. With a `fault`, there is no team to show."""

    source: Source
    fault: str = ""
    name: str = ""
    marker: str = ""
    members: tuple[Member, ...] = ()
    form: str = ""
    """W, D or L for each of the latest matches, oldest first."""
    standing: str = ""
    opponent: str = ""
    """Who is next, if that is known."""
    occasion: str = ""
    """The next match's round, or the record against the opponent, or why there is no match to play."""
    can_play: bool = False
    unfinished_steps: str = ""
    """The match whose after-match steps are waiting."""
    no_bots: bool = False
    """Its game has none, so it cannot have a season alone."""
    alone: bool = False
    """The bots run every other team in its season."""
    round_due: int | None = None
    """In a season alone, the round that waits only for the bots."""
    season_over: bool = False
    """A season alone has its champion."""


class DigestFile:
    """A cache. One that cannot be read or written is made again from the league."""

    def __init__(self, data: Path) -> None:
        self.path = data / "cache" / "my-team.json"
        self._leagues = data / "leagues"

    def source(self, mine: MyTeam) -> Source:
        """A digest with any other source is out of date."""
        return Source(mine, stamp(self._leagues / file_name(mine.league)), date.today())

    def read(self, mine: MyTeam) -> Digest | None:
        try:
            digest = msgspec.json.decode(read_bytes(self.path, _LIMIT), type=Digest)
        except (PikeError, ValueError, msgspec.DecodeError):
            return None
        return digest if digest.source.mine == mine else None

    def write(self, digest: Digest) -> None:
        with suppress(PikeError):
            write_whole(self.path, msgspec.json.encode(digest))
