"""What a phone is sent."""

from collections.abc import Mapping

from pike_tui.services.play.session import MatchSession


def phone_view(session: MatchSession, seat: str) -> object:
    """`seat` is a side's id, or "watch". Anything that msgspec can encode."""
    return {"seat": seat, "turn": session.view().overview.turn}


def phone_detail(session: MatchSession, seat: str, query: Mapping[str, str]) -> object:
    """The reply to `GET detail?...`. It changes nothing, and raises `PikeError` for a query that makes no sense."""
    return {}
