"""A link for each seat: where the match is served, and the secret that opens it."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

WATCH = "watch"
"""The seat that changes nothing. The others are the sides' ids."""

# Easy to read off a screen and type: no capitals, and nothing like 0, o, 1 or l. Sixteen of them make 80 bits.
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_LENGTH = 16


@dataclass
class Links:
    secrets: dict[str, str]
    host: str = ""
    port: int = 0

    @property
    def address(self) -> str:
        """As a browser writes it in a Host header."""
        return self.host if self.port == 80 else f"{self.host}:{self.port}"

    @property
    def cookie(self) -> str:
        """The cookie's name. A browser sends a cookie to every port of a host, so each port needs its own."""
        return f"pike-{self.port}"

    def urls(self) -> dict[str, str]:
        return {seat: f"http://{self.address}/{secret}" for seat, secret in self.secrets.items()}

    def seat_of(self, secret: str) -> str:
        """The seat that a secret opens, or else empty."""
        given = secret.encode(errors="replace")
        return next((seat for seat, own in self.secrets.items() if secrets.compare_digest(own.encode(), given)), "")


def secrets_for(sides: Iterable[str], kept: Mapping[str, str]) -> dict[str, str]:
    """Each seat's secret from `kept`, if it has a sound one there, or else a new one."""
    return {seat: kept[seat] if _is_sound(kept.get(seat, "")) else _new_secret() for seat in (*sides, WATCH)}


def _new_secret() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def _is_sound(secret: str) -> bool:
    return len(secret) == _LENGTH and set(secret) <= set(_LETTERS)
