"""What a page can ask for. A seat is a side's id, or `WATCH`.

    GET  /SECRET            The page, and a cookie for /SEAT/. `<base href="/SEAT/">` in index.html is filled in,
                            so the page uses relative addresses, and two links in one browser stay apart.
    GET  /SEAT/static/NAME  A file of `static/`. Inline scripts and styles are refused by the browser.
    GET  /SEAT/fonts/NAME   The typeface of the printed pages.
    GET  /SEAT/events       Server-sent events, each with JSON data:
                              view  {"revision": text, "view": phone_view}, at once and after every change
                              beat  the revision, after `HEARTBEAT_SECONDS` of quiet
                              end   "renewed" (the link is dead), "stopped" (it may come back), "crowded",
                                    or "fault" (the view could not be built)
    GET  /SEAT/detail?...   `phone_detail`
    POST /SEAT/command      {"revision": text, "command": see services/play/commands.py}, with the header `X-Pike: 1`.
                            200 {"revision": text} once it is saved.

A refusal is {"error": text}: 401 for a dead link, 403 for what the seat may not do, 409 for an old revision, 422 for
what the rules refuse, 429 for too many requests, 500 for a fault in pike, and 507 for a command that counted but could
not be saved.

The next view can arrive in the middle of a double tap, so a page ignores taps on buttons that have just appeared.
"""

import mimetypes
from pathlib import Path

import msgspec
from msgspec import Struct
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from pike_tui.common.errors import PikeError
from pike_tui.reports.render.fonts import CONDENSED_FONTS, TEXT_FONTS
from pike_tui.services.play.commands import Command
from pike_tui.services.play.permissions import submit_for, why_not
from pike_tui.services.play.session import MatchSession, OutOfDate
from pike_tui.web import limits
from pike_tui.web.feed import Feed
from pike_tui.web.guard import Guard, refusal
from pike_tui.web.links import Links
from pike_tui.web.phone_view import phone_detail

_STATIC = Path(__file__).with_name("static")
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FONTS = (
    TEXT_FONTS / "Barlow-Regular.ttf",
    TEXT_FONTS / "Barlow-Bold.ttf",
    CONDENSED_FONTS / "BarlowCondensed-Bold.ttf",
)
_COOKIE_SECONDS = 30 * 24 * 60 * 60


class _Tap(Struct, forbid_unknown_fields=True):
    revision: str
    command: Command


class _Events(Response):
    def __init__(self, feed: Feed, seat: str) -> None:
        self._feed, self._seat = feed, seat

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._feed.open_page(self._seat) as events:
            await StreamingResponse(events, media_type="text/event-stream")(scope, receive, send)


class _Routes:
    """Every handler is a coroutine, so that it runs on the session's own thread."""

    def __init__(self, session: MatchSession, links: Links, feed: Feed) -> None:
        self.session, self.links, self.feed = session, links, feed

    async def page(self, request: Request) -> Response:
        seat = request.state.seat
        response = HTMLResponse((_STATIC / "index.html").read_text("utf-8").replace("/SEAT/", f"/{seat}/"))
        secret = self.links.secrets[seat]
        response.set_cookie(
            self.links.cookie, secret, _COOKIE_SECONDS, path=f"/{seat}/", httponly=True, samesite="strict"
        )
        return response

    async def font(self, request: Request) -> Response:
        for path in _FONTS:
            if path.name == request.path_params["name"]:
                return FileResponse(path, media_type="font/ttf")
        raise HTTPException(404)

    async def events(self, request: Request) -> Response:
        return _Events(self.feed, request.state.seat)

    async def detail(self, request: Request) -> Response:
        return _json(phone_detail(self.session, request.state.seat, request.query_params))

    async def command(self, request: Request) -> Response:
        session, seat = self.session, request.state.seat
        try:
            tap = msgspec.json.decode(await _body(request), type=_Tap)
        except (msgspec.DecodeError, ValueError, RecursionError, ClientDisconnect) as error:
            return refusal(400, f"That is not a command: {error}")
        # Nothing below waits, so no other tap or key can come between the checks and the change.
        if tap.revision != self.feed.revision:
            return refusal(409, str(OutOfDate()))
        if reason := why_not(session, seat, tap.command):
            return refusal(403, session.match.spell(reason))
        submit_for(session, seat, tap.command)
        if session.unsaved:
            return refusal(507, "That counted, but the laptop could not save it. Look at its screen")
        return _json({"revision": self.feed.revision})

    async def refused(self, request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return refusal(error.status_code, error.detail)
        return refusal(422, self.session.match.spell(str(error)))

    async def failed(self, request: Request, error: Exception) -> Response:
        advice = "Check the log to see whether it counted, or do it at the laptop"
        return refusal(500, f"That met a fault in pike ({type(error).__name__}). {advice}")


async def _body(request: Request) -> bytes:
    """Starlette's own limit replies in plain text, which a page cannot read."""
    body = b""
    async for piece in request.stream():
        body += piece
        if len(body) > limits.BODY_BYTES:
            raise HTTPException(413, "That is too long for an answer")
    return body


def _json(data: object) -> Response:
    return Response(msgspec.json.encode(data), media_type="application/json")


def web_app(session: MatchSession, links: Links, feed: Feed) -> ASGIApp:
    # Python takes these from the Windows registry, which often calls a script text/plain. A phone would not run that.
    for suffix, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, suffix)
    routes = _Routes(session, links, feed)
    app = Starlette(
        routes=[
            Route("/{secret}", routes.page),
            Route("/{seat}/", routes.page),
            Route("/{seat}/fonts/{name}", routes.font),
            Route("/{seat}/events", routes.events),
            Route("/{seat}/detail", routes.detail),
            Route("/{seat}/command", routes.command, methods=["POST"]),
            Mount("/{seat}/static", StaticFiles(directory=_STATIC)),
        ],
        exception_handlers={PikeError: routes.refused, HTTPException: routes.refused, Exception: routes.failed},
    )
    app.router.redirect_slashes = False
    return Guard(app, links)
