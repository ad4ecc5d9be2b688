"""Reading a file's bytes and text, however it was saved."""

import codecs
import re
from pathlib import Path

from pike_tui.common.errors import PikeError

FILE_LIMIT = 20_000_000

# No string starts at an escaped quote. Trying each would take for ever on a long line that is not closed.
_STRING = r'(?<!\\)"(?:\\.|[^"\\\n])*+"'
_MOST_CURLY = 10_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and data.count(0) > len(data) // 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8-sig":
            raise
        text = data.decode("cp1252")
    if "\0" in text:
        raise ValueError("binary data")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def straightened(text: str, comment: str) -> str:
    """TOML or JSON with a word processor's quotes and spaces made plain, outside its strings and comments."""

    def plain(found: re.Match[str]) -> str:
        inside = found["double"] if found["double"] is not None else found["single"]
        if inside is not None:
            return '"' + re.sub(r'\\.|"', lambda part: '\\"' if part[0] == '"' else part[0], inside) + '"'
        return " " if found["space"] else found[0]

    # Each curly quote that is never closed costs a long search, so a text with very many is left as it is.
    if sum(map(text.count, "“”„‘’")) > _MOST_CURLY:
        return text
    kept = rf"""{comment}.*|{_STRING}|'[^'\n]*+'"""
    ends = r"(?=\s{0,200}(?:[,:=\]}.#]|//|$))"
    curly = rf"""[“”„](?P<double>.{{0,2000}}?)[“”"]{ends}|[‘’](?P<single>.{{0,2000}}?)[‘’]{ends}"""
    return re.sub(rf"(?m){kept}|{curly}|(?P<space>[\u00a0\u202f\u200b\ufeff])", plain, text)


def loose_json(text: str) -> str:
    """JSON as people type and paste it, made strict. Every line keeps its number."""

    def strict(found: re.Match[str]) -> str:
        if found["single"] is not None:
            return '"' + found["single"].replace("\\'", "'").replace('"', '\\"') + '"'
        return f'"{found["key"]}"' if found["key"] else found["string"] or "\n" * found[0].count("\n")

    string = f"(?P<string>{_STRING})"
    typed = r"(?<!\\)'(?P<single>(?:\\.|[^'\\\n])*+)'|\b(?P<key>[^\W\d]\w*+)(?=\s*:)"
    text = re.sub(rf"{string}|{typed}|(?://|#|```).*|/\*[\s\S]*?(?:\*/|\Z)", strict, straightened(text, "(?://|#)"))
    return re.sub(rf"{string}|,(?=\s*[\]}}])", lambda found: found["string"] or " ", text)


def read_bytes(path: Path, limit: int = FILE_LIMIT) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise PikeError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    if len(data) > limit:
        raise PikeError(f"Cannot read {path}: it is over {limit / 1_000_000:g} MB")
    return data


def read_text(path: Path, limit: int = FILE_LIMIT) -> str:
    try:
        return decode(read_bytes(path, limit))
    except ValueError as error:
        raise PikeError(f"Cannot read {path}: it is not a text file") from error
