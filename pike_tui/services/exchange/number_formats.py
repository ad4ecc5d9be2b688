"""A cell's value as its number format shows it, such as 7 as 007. openpyxl reads formats but does not apply them."""

import re
from decimal import ROUND_HALF_UP, Decimal

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|.', re.IGNORECASE)
_DIGITS = ("0", "#", "?")


def unescaped(text: str) -> str:
    """A workbook may write any UTF-16 unit as `_xHHHH_`. A carriage return is `_x000D_`, and an emoji takes two."""
    from openpyxl.utils.escape import unescape  # type: ignore[import-untyped, unused-ignore]

    units: str = unescape(text)
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def as_shown(value: object, number_format: str) -> object:
    """Text for text, numbers and TRUE or FALSE. A date is left as it is, since its look depends on the computer."""
    if isinstance(value, bool):
        return str(value).upper()
    sections = _sections(number_format[:255])
    if isinstance(value, str):
        tokens = sections[-1] if len(sections) == 4 or "@" in sections[-1] else ["@"]
        return "".join(unescaped(value) if token == "@" else _literal(token) for token in tokens)
    if not isinstance(value, int | float):
        return value
    if value < 0 and len(sections) > 1:
        return _number(-value, sections[1])
    if value == 0 and len(sections) > 2:
        return _number(value, sections[2])
    return ("-" if value < 0 else "") + _number(abs(value), sections[0])


def _sections(number_format: str) -> list[list[str]]:
    """The tokens for positive numbers, negative numbers, zero and text, as far as the format gives them."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append("@" if token.lower() == "general" else token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token.startswith(("[", "_", "*")):
        return ""  # A colour, or padding.
    return token[1:] if token.startswith("\\") else token.strip('"')


def _number(value: float, tokens: list[str]) -> str:
    general = str(value) if isinstance(value, int) else f"{value:.15g}"
    # Fractions and powers of ten are not how anyone writes a name.
    if value >= 1e15 or "E" in tokens or ("/" in tokens and "?" in tokens):
        return general
    if not any(token in _DIGITS for token in tokens):
        return "".join(general if token == "@" else _literal(token) for token in tokens)
    point = tokens.index(".") if "." in tokens else len(tokens)
    before, after = tokens[:point], tokens[point + 1 :]
    places = sum(token in _DIGITS for token in after)
    exact = Decimal(general) * (100 if "%" in tokens else 1)
    rounded = exact.quantize(Decimal(10) ** -min(places, 10), ROUND_HALF_UP)
    whole, _, fraction = format(rounded, ",f" if "," in before else "f").partition(".")
    # The whole part fills its places from the right.
    left = _filled([token for token in reversed(before) if token != ","], whole.lstrip("0")[::-1])
    right = _filled(after, fraction.rstrip("0"))
    return "".join([*reversed(left), *tokens[point : point + 1], *right])


def _filled(tokens: list[str], digits: str) -> list[str]:
    """Each place takes a digit, and the last takes all that remain. With none left, only a `0` place shows."""
    places_left = sum(token in _DIGITS for token in tokens)
    shown: list[str] = []
    for token in tokens:
        if token not in _DIGITS:
            shown.append(_literal(token))
            continue
        places_left -= 1
        taken, digits = (digits[:1], digits[1:]) if places_left else (digits, "")
        shown += taken or ("0" if token == "0" else "")
    return shown
