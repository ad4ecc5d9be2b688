"""Sharing one match with phones, in the caller's event loop."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from pike_tui.common.errors import PikeError
from pike_tui.services.play.session import MatchSession
from pike_tui.services.play.view import MatchView
from pike_tui.storage.sharing import Shared
from pike_tui.web.addresses import likeliest_host
from pike_tui.web.feed import Feed, GiveWay
from pike_tui.web.links import Links, secrets_for
from pike_tui.web.routes import web_app
from pike_tui.web.server import PortTaken, Server, listen

DEFAULT_PORT = 7453


class Sharing:
    """Sharing is off until `start`. To resume after a kill, call `start` if `session.sharing_file.read().on`."""

    def __init__(
        self, session: MatchSession, on_change: Callable[[], object] = lambda: None, give_way: GiveWay | None = None
    ) -> None:
        self.session = session
        self.on_change = on_change
        """Called when a page comes or goes."""
        kept = session.sharing_file.read()
        self._links = Links(secrets_for(session.match.state.sides, kept.secrets), kept.host, kept.port)
        self._feed = Feed(session, lambda: self.on_change(), give_way)
        self._server: Server | None = None
        self._switching = asyncio.Lock()
        self._unsubscribe: Callable[[], None] = lambda: None

    @property
    def on(self) -> bool:
        return bool(self._server)

    @property
    def host(self) -> str:
        return self._links.host

    @property
    def port(self) -> int:
        return self._links.port

    @property
    def links(self) -> dict[str, str]:
        """Each side's link by its id, and then that of "watch". Empty while sharing is off."""
        return self._links.urls() if self.on else {}

    @property
    def connected(self) -> dict[str, int]:
        """How many pages each link has open."""
        return {seat: self._feed.pages(seat) for seat in self._links.secrets}

    async def start(self, host: str | None = None, port: int | None = None) -> None:
        """Start, or move to another address. If that raises `PikeError`, sharing is left as it was.

        With no host or port, it takes the ones that this match last had if it can, so that old links still work.
        """
        async with self._switching:
            host = likeliest_host(self.host) if host is None else host
            if self.on and host == self.host and port in (None, 0, self.port):
                return
            listening = listen(host, port) if port else self._listen_anywhere(host, usual=port is None)
            await self._shut()
            self._links.host, self._links.port = listening.getsockname()
            self._server = Server(web_app(self.session, self._links, self._feed), listening)
            self._unsubscribe = self.session.subscribe(self._changed)
            self._feed.publish()
            with suppress(PikeError):
                self._remember(on=True)

    async def stop(self, *, resume: bool = False) -> None:
        """The links are kept for the next start. With `resume`, opening the match will start it again."""
        async with self._switching:
            if self.on:
                with suppress(PikeError):
                    self._remember(on=resume)
            await self._shut()

    def renew(self) -> None:
        """Make new links, and cut off every page. Raises `PikeError` if they cannot be saved."""
        self._links.secrets = secrets_for(self.session.match.state.sides, {})
        self._feed.end("renewed")
        # Even if the new links cannot be saved, a restart must not bring back the old.
        self.session.sharing_file.forget()
        self._remember(on=self.on)

    def _listen_anywhere(self, host: str, *, usual: bool) -> socket.socket:
        for port in filter(None, (self.port, DEFAULT_PORT if usual else 0)):
            with suppress(PortTaken):
                return listen(host, port)
        return listen(host, 0)

    async def _shut(self) -> None:
        server, self._server = self._server, None
        if server:
            self._unsubscribe()
            self._feed.end("stopped")
            await server.stop()

    def _changed(self, view: MatchView) -> None:
        self._feed.publish()
        # The links' file is missing if the match is now saved under another name, or its folder was made afresh.
        if not view.unsaved and not self.session.sharing_file.path.exists():
            with suppress(PikeError):
                self._remember(on=True)

    def _remember(self, *, on: bool) -> None:
        self.session.sharing_file.write(Shared(secrets=self._links.secrets, host=self.host, port=self.port, on=on))
