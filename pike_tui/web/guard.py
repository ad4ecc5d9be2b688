"""The checks that every request passes before any route sees it."""

import time

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pike_tui.web import limits
from pike_tui.web.links import WATCH, Links

HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'none'; "
        "frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    ("Referrer-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cache-Control", "no-store"),
]
"""Sent with every response."""

DEAD_LINK = "This link does not open the match. Scan the code on the laptop again"


def refusal(status: int, why: str) -> Response:
    return JSONResponse({"error": why}, status)


class _Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self._left, self._at = float(limits.REQUESTS_AT_ONCE), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(limits.REQUESTS_AT_ONCE, self._left + (now - self._at) * limits.REQUESTS_A_SECOND)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Guard:
    """Puts the seat of a request that passes in `request.state.seat`."""

    def __init__(self, app: ASGIApp, links: Links) -> None:
        self._app, self._links = app, links
        # Requests with no secret have their own allowance, so that a stranger cannot use up a player's.
        self._allowances = {seat: _Allowance() for seat in ("", *links.secrets)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        request.state.seat = self._seat(request)
        await (self._objection(request, request.state.seat) or self._app)(scope, receive, send)

    def _seat(self, request: Request) -> str:
        first, slash, _ = request.scope["path"].removeprefix("/").partition("/")
        if not slash:
            return self._links.seat_of(first)
        seat = self._links.seat_of(request.cookies.get(self._links.cookie, ""))
        return seat if seat == first else ""

    def _objection(self, request: Request, seat: str) -> Response | None:
        headers, address = request.headers, self._links.address
        if not self._allowances[seat].take():
            return refusal(429, "Too many requests. Wait a moment")
        # The server's own limit holds only for a request that arrives in pieces.
        sizes = [len(request.scope["raw_path"]), len(request.scope["query_string"])]
        if sum(sizes) + sum(len(name) + len(value) for name, value in headers.raw) > limits.HEADER_BYTES:
            return refusal(431, "That request's address and headers are too long")
        if headers.get("host") != address:
            return refusal(403, "That is not the address in the link")
        if headers.get("origin", f"http://{address}") != f"http://{address}":
            return refusal(403, "Requests from other sites are refused")
        if not seat:
            is_page = "text/html" in headers.get("accept", "")
            return PlainTextResponse(f"{DEAD_LINK}.", 401) if is_page else refusal(401, DEAD_LINK)
        if request.method not in ("GET", "HEAD"):
            # Another site's page needs a CORS preflight to send this header, and none is ever granted.
            if "x-pike" not in headers:
                return refusal(403, "A command needs the header X-Pike")
            if seat == WATCH:
                return refusal(403, "This link only watches")
        return None
