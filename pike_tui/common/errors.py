"""Errors whose text is written for players."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class PikeError(Exception):
    """Something that a user can put right. Front ends show the text and no traceback."""


class Refused(PikeError):
    """The rules do not allow an action. Unless it is `firm`, the players may overrule that."""

    def __init__(self, reason: str, *, firm: bool = True) -> None:
        super().__init__(reason)
        self.firm = firm


@contextmanager
def errors_at(place: str | Path) -> Iterator[None]:
    """Put `place`, such as a file, a line or a ruleset's key, in front of any error raised inside."""
    try:
        yield
    except PikeError as error:
        raise PikeError(f"{place}: {error}") from error
