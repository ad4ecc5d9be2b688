"""Bytes into text. A file that is not Unicode does not say what it is, so the user is told and can choose."""

import codecs
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from pike_tui.common.errors import PikeError
from pike_tui.common.text import listed, quoted

COMMON = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "mac-roman": "Western, older Mac",
    "cp850": "Western, DOS",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
"""The encodings that a user is offered."""
_ASSUMED = "cp1252"
_CANDIDATES = ["utf_8", _ASSUMED, "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_MOST_SHOWN = 12


class WrongEncoding(PikeError):
    """The file may well be text, but not in the encoding that was tried."""


@dataclass(frozen=True)
class NotUnicode:
    """How a file that is not Unicode was read."""

    source: str
    encoding: str
    affected: list[str]

    def __str__(self) -> str:
        encoding = "Windows-1252" if self.encoding == _ASSUMED else self.encoding
        names = [quoted(name) for name in self.affected[:_MOST_SHOWN]]
        if len(self.affected) > _MOST_SHOWN:
            names.append(f"{len(self.affected) - _MOST_SHOWN} more")
        return f"{self.source} is not Unicode, and was read as {encoding}. That affects {listed(names)}."


_choice: ContextVar[tuple[str | None, Callable[[NotUnicode], object]]] = ContextVar("encoding")


@contextmanager
def reading_as(encoding: str | None, tell: Callable[[NotUnicode], object]) -> Iterator[None]:
    """Within the block, each file that is not Unicode is read in `encoding`, and `tell` hears of it.

    It is a block and not an argument because one file can name another, as a script does its ruleset.
    """
    token = _choice.set((None if encoding is None else _known(encoding), tell))
    try:
        yield
    finally:
        _choice.reset(token)


def _known(encoding: str) -> str:
    try:
        # Python also counts such things as base64 and rot13 as encodings, and they fail here.
        b"pike".decode(encoding, "replace")
        return codecs.lookup(encoding).name
    except (LookupError, ValueError) as error:
        examples = "cp1250 (Central European), cp1251 (Cyrillic), cp1252 (Western European) or mac-roman"
        raise PikeError(f"There is no encoding {quoted(encoding)}. Try a name such as {examples}") from error


def decode(data: bytes, source: str = "The file") -> str:
    """The text, with plain line ends. Raises ValueError if it is not text."""
    chosen, tell = _choice.get((None, lambda _: None))
    encoding, text = _recognised(data)
    if not encoding.startswith("utf"):
        if chosen:
            encoding, text = chosen, _as_chosen(data, chosen, source)
        if not encoding and b"\0" not in data:
            raise WrongEncoding(f"{source} is neither Unicode nor Windows-1252. Name its encoding with --encoding")
        if not encoding or "\0" in text:
            raise ValueError("it is not text")
        tell(NotUnicode(source, encoding, affected_names(text)))
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _recognised(data: bytes) -> tuple[str, str]:
    """The encoding and the text, or two empty strings."""
    from charset_normalizer import from_bytes

    # With no threshold, a file that is mostly punctuation is not turned away as noise.
    matches = from_bytes(data, cp_isolation=_CANDIDATES, threshold=math.inf, preemptive_behaviour=False)
    texts = [match for match in matches if _is_text(str(match), match.encoding)]
    # The library's own ranking can put Windows-1252 above sound UTF-8.
    texts.sort(key=lambda match: "utf_8" not in match.could_be_from_charset)
    if not texts:
        return "", ""
    return "utf_8" if "utf_8" in texts[0].could_be_from_charset else texts[0].encoding, str(texts[0])


def _is_text(text: str, encoding: str) -> bool:
    """Almost any bytes pass for UTF-16 without its mark, so that must also show a run of ASCII."""
    if encoding in ("utf_16_le", "utf_16_be") and not re.search(r"[ -~]{3}", text):
        return False
    return "\0" not in text


def _as_chosen(data: bytes, encoding: str, source: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise WrongEncoding(f"{source} cannot be read as {encoding}. Choose another encoding") from error


def affected_names(text: str) -> list[str]:
    """The cells and quoted strings that are not plain ASCII, and so depend on the encoding."""
    pieces = re.split(r'[\r\n\t,;:|"“”=<>#]', text)
    return list(dict.fromkeys(piece.strip() for piece in pieces if not piece.strip().isascii()))
