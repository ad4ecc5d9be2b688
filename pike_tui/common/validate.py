"""Checking plain data against a type, with an error that names the place in a user's words."""

import re
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct

from pike_tui.common.errors import PikeError
from pike_tui.common.text import listed, printable, unknown

T = TypeVar("T")

_WORDS = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "nothing",
}


def convert(data: object, kind: type[T], path: str = "") -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        # msgspec's own path leaves out the keys of tables, so look for the fault again inside.
        for key, value, inner in _parts(data, kind, path):
            convert(value, inner, f"{path}.{key}" if path else str(key))
        raise PikeError(f"{path or 'the file'}: {_plain(str(error), data, kind)}") from error


def _parts(data: object, kind: Any, path: str) -> list[tuple[object, object, Any]]:
    if hasattr(kind, "__metadata__"):
        kind = get_args(kind)[0]
    outer = get_origin(kind) or kind
    if isinstance(data, dict) and outer is dict:
        return [(key, value, get_args(kind)[1]) for key, value in data.items()]
    if isinstance(data, dict) and isinstance(outer, type) and issubclass(outer, Struct):
        types = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
        if outer.__struct_config__.forbid_unknown_fields and (stray := [key for key in data if key not in types]):
            raise PikeError(f"{path or 'the top of the file'}: {unknown('key', stray[0], types)}")
        return [(key, value, types[key]) for key, value in data.items() if key in types]
    if isinstance(data, list) and (outer is list or get_args(kind)[1:] == (...,)):
        return [(number, value, get_args(kind)[0]) for number, value in enumerate(data, 1)]
    return []


def _plain(message: str, data: object, kind: Any) -> str:
    if missing := re.match(r"Object missing required field `(.+?)`", message):
        return f"{missing[1]} is missing"
    shown = printable(msgspec.json.encode(data).decode())[:40]
    if message.startswith("Invalid enum value") and (choices := _choices(kind)):
        return f"it is {listed(choices, 'or')}, not {shown}"
    message = re.sub(r", got `.*| - at `.*", "", message)
    message = re.sub(r"`(\w+)( \| null)?`", lambda found: _WORDS.get(found[1], found[1]), message)
    message = message.replace("Expected", "it must be").replace(">=", "of at least").replace("<=", "of at most")
    return f"{message.replace('of length of', 'with a length of')}, not {shown}"


def _choices(kind: Any) -> list[str]:
    """The values of a `Literal`, which may be optional."""
    if get_origin(kind) is Literal:
        return [str(value) for value in get_args(kind)]
    return [choice for inner in get_args(kind) for choice in _choices(inner)]
