"""The id that a copy of a match or a league is given when its own is taken: its time, and then a hash."""

from hashlib import sha256

_TIME_LENGTH, _HASH_LENGTH = len("20250902-190000-"), 10
COPY_ID_LENGTH = _TIME_LENGTH + _HASH_LENGTH


def time_in(any_id: str) -> str:
    """The time that an id starts with, if it does. Every copy of a match keeps it, whatever id the copy is given."""
    return any_id[:_TIME_LENGTH] if any_id[:8].isdecimal() else ""


def copy_id(time: str, made_from: bytes) -> str:
    return time + sha256(made_from).hexdigest()[:_HASH_LENGTH]
