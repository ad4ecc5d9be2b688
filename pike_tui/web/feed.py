"""Sending each new view to every open page. A page that falls behind skips to the latest."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import msgspec

from pike_tui.services.play.session import MatchSession
from pike_tui.web import limits
from pike_tui.web.phone_view import phone_view

GiveWay = Callable[[], Awaitable[None]]
"""Awaited before a view is built, so that a screen in the same event loop can be drawn first."""


@dataclass(eq=False)
class _Page:
    seat: str
    news: asyncio.Event = field(default_factory=asyncio.Event)
    ended: str = ""


class Feed:
    def __init__(self, session: MatchSession, on_pages: Callable[[], object], give_way: GiveWay | None) -> None:
        self._session, self._on_pages, self._give_way = session, on_pages, give_way
        self._pages: list[_Page] = []
        self._events: dict[str, bytes] = {}
        self._run = secrets.token_hex(4)

    @property
    def revision(self) -> str:
        """The session counts from 0 each time that it is opened, so its number alone could match an old page's."""
        return f"{self._run}-{self._session.view().revision}"

    def pages(self, seat: str) -> int:
        return sum(page.seat == seat and not page.ended for page in self._pages)

    def publish(self) -> None:
        """Only wakes the pages, so whoever changed the match never waits for one."""
        self._events.clear()
        for page in self._pages:
            page.news.set()

    def end(self, why: str) -> None:
        """Cut off every page. The revision changes too, so that a tap which is still on its way is refused."""
        self._run = secrets.token_hex(4)
        for page in self._pages:
            page.ended = why
        self.publish()
        self._on_pages()

    @contextmanager
    def open_page(self, seat: str) -> Iterator[AsyncIterator[bytes]]:
        """Gives the page's server-sent events, which go on until `end` is called."""
        page = _Page(seat)
        self._make_room(seat)
        self._pages.append(page)
        self._on_pages()
        try:
            yield self._stream(page)
        finally:
            self._pages.remove(page)
            self._on_pages()

    async def _stream(self, page: _Page) -> AsyncIterator[bytes]:
        yield b"retry: 500\n\n"
        page.news.set()
        while not page.ended:
            if page.news.is_set():
                if self._give_way and page.seat not in self._events:
                    await self._give_way()
                    if page.ended:
                        break
                page.news.clear()
                try:
                    event = self._view_event(page.seat)
                except Exception:
                    # Otherwise the stream would just break, and the page would blame the network.
                    page.ended = "fault"
                    break
                yield event
            try:
                async with asyncio.timeout(limits.HEARTBEAT_SECONDS):
                    await page.news.wait()
            except TimeoutError:
                yield _event("beat", self.revision)
        yield _event("end", page.ended)

    def _make_room(self, seat: str) -> None:
        """At the limit, close the link's oldest page, which may be a phone that left without disconnecting."""
        if self.pages(seat) >= limits.PAGES_A_LINK:
            oldest = next(page for page in self._pages if page.seat == seat and not page.ended)
            oldest.ended = "crowded"
            oldest.news.set()

    def _view_event(self, seat: str) -> bytes:
        if seat not in self._events:
            self._events[seat] = _event("view", {"revision": self.revision, "view": phone_view(self._session, seat)})
        return self._events[seat]


def _event(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))
