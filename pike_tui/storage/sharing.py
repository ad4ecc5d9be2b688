"""A match's links for phones. They have a file of their own, so that no copy or export of the match holds a secret."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from pike_tui.common.errors import PikeError
from pike_tui.common.validate import convert
from pike_tui.storage.files import NotSaved, Record, write_whole


class Shared(Struct, frozen=True, kw_only=True):
    secrets: dict[str, str] = {}
    """By seat."""
    host: str = ""
    port: Annotated[int, Meta(ge=0, le=65535)] = 0
    on: bool = False
    """Nobody has stopped it, so it starts again when the match is next opened."""


class SharingFile:
    def __init__(self, match_path: Path) -> None:
        self.path = match_path.parents[1] / "sharing" / match_path.name
        self._record = Record(self.path, "sharing")

    def read(self) -> Shared:
        """A file that is missing or damaged only means new links."""
        with suppress(PikeError):
            return convert(self._record.read() or {}, Shared)
        return Shared()

    def forget(self) -> None:
        with suppress(OSError):
            self.path.unlink()

    def write(self, shared: Shared) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise NotSaved(self.path, error) from error
        write_whole(self.path, self._record.encoded(asdict(shared)))
