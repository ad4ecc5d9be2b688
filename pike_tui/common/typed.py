"""JSON and TOML as people type and paste them."""

import io
import re
from typing import Any

from pike_tui.common.errors import PikeError
from pike_tui.common.nesting import MOST_NESTING, TOO_DEEP

# No string starts at an escaped quote. Trying each would take for ever on a long line that is not closed.
_STRING = r"""(?<!\\)(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')"""
_COMMENT = r"#(?P<remark>.*)|//.*|/\*[\s\S]*?(?:\*/|\Z)"
_VALUE_ENDS = r"(?=\s{0,200}(?:[,:=\]}.#]|/[/*]|$))"
_CURLY = rf"""[“”„](?P<double>.{{0,2000}}?)[“”"]{_VALUE_ENDS}|[‘’](?P<single>.{{0,2000}}?)[‘’]{_VALUE_ENDS}"""
_MOST_CURLY = 10_000


def unfenced(text: str) -> str:
    """Without the ``` lines that come with text copied from a chat. Every line keeps its number."""
    return "\n".join("" if line.lstrip().startswith("```") else line for line in text.split("\n"))


def straightened(text: str, comment_mark: str = "#") -> str:
    """With a word processor's quotes and spaces made plain outside strings, since no parser takes them."""

    def plain(found: re.Match[str]) -> str:
        inside = found["double"] if found["double"] is not None else found["single"]
        if inside is not None:
            return '"' + re.sub(r'\\.|"', lambda part: '\\"' if part[0] == '"' else part[0], inside) + '"'
        if found["remark"] is not None:
            return comment_mark + found["remark"]
        return " " if found["space"] else found[0]

    # Each curly quote that is never closed costs a long search, so a text with very many is left as it is.
    if sum(map(text.count, "“”„‘’")) > _MOST_CURLY:
        return text
    return re.sub(rf"(?m){_COMMENT}|{_STRING}|{_CURLY}|(?P<space>[\u00a0\u202f\u200b\ufeff])", plain, text)


def typed_json(text: str) -> Any:
    """The value of a JSON5 text. Several values, as in JSON Lines, give a list of them."""
    import pyjson5

    text = straightened(unfenced(text), "//")
    stream, values = io.StringIO(text), []
    try:
        while True:
            values.append(pyjson5.decode_io(stream, maxdepth=MOST_NESTING + 1, some=True))
    except pyjson5.Json5NestingTooDeep as error:
        raise PikeError(TOO_DEEP) from error
    except pyjson5.Json5DecoderException as error:
        # The library marks the end of the stream with an error like any other.
        if values and str(error.message).startswith("No JSON data"):
            return values[0] if len(values) == 1 else values
        before = text[: stream.tell()].rstrip().split("\n")
        fault = "it is cut short" if isinstance(error, pyjson5.Json5EOF) else f"{before[-1][-1:]!r} is out of place"
        raise PikeError(f"line {len(before)}, column {len(before[-1])}: it is not sound JSON ({fault})") from error
