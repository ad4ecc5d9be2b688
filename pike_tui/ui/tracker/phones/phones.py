"""Starting and stopping sharing for the tracker. The server is imported only when it is first wanted."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message_pump import MessagePump

from pike_tui.common.errors import PikeError
from pike_tui.services.play.session import MatchSession
from pike_tui.ui.theme import side_colour
from pike_tui.ui.widgets.clickable import clickable

if TYPE_CHECKING:
    from pike_tui.web.sharing import Sharing

PHONES_KEY = "@"
_LONGEST_REPAINT, _WRITING = 0.05, 0.002
"""Seconds that the phones wait for the screen: to be drawn, and then for Textual's thread to write it out."""


class Phones:
    def __init__(self, page: MessagePump, session: MatchSession, on_change: Callable[[], object]) -> None:
        """`on_change` is called when a page comes or goes."""
        self._page, self._session, self._on_change = page, session, on_change
        self._sharing: Sharing | None = None
        self.trouble = ""
        """What the players should know of the last start: why it failed, or why the links are not the usual ones."""

    @property
    def on(self) -> bool:
        return bool(self._sharing and self._sharing.on)

    @property
    def sharing(self) -> "Sharing":
        from pike_tui.web.sharing import Sharing

        self._sharing = self._sharing or Sharing(self._session, self._on_change, self._let_the_key_be_drawn)
        return self._sharing

    async def _let_the_key_be_drawn(self) -> None:
        """After a change made at the keyboard, let the screen be drawn before the phones' views are built."""
        if not self._session.from_phone:
            drawn = asyncio.Event()
            self._page.call_after_refresh(drawn.set)
            with suppress(TimeoutError):
                await asyncio.wait_for(drawn.wait(), _LONGEST_REPAINT)
            await asyncio.sleep(_WRITING)

    async def start(self, host: str | None = None) -> None:
        from pike_tui.web.sharing import DEFAULT_PORT

        sharing, self.trouble = self.sharing, ""
        had = sharing.port
        try:
            await sharing.start(host)
        except PikeError as error:
            self.trouble = str(error)
            return
        if sharing.port != (wanted := had or DEFAULT_PORT):
            again = ". Scan the codes again" if had else ""
            self.trouble = f"Port {wanted} is in use, so the links have port {sharing.port}{again}"

    async def resume(self) -> None:
        """Share again if the match was left shared, but never unasked on another network."""
        kept = self._session.sharing_file.read()
        if self.on or not kept.on or self._session.view().result:
            return
        from pike_tui.web.addresses import addresses

        if kept.host in [address.ip for address in addresses()]:
            await self.start(kept.host)
        else:
            self.trouble = f"The phones' links are for {kept.host}, which this computer no longer has"

    async def close(self) -> None:
        if self._sharing:
            await self._sharing.stop(resume=True)

    def badge(self) -> Content:
        """For the title bar: the sides that are connected, and how many pages watch."""
        if not self.on:
            return Content()
        pages, sides = self.sharing.connected, self._session.match.state.sides
        marks = [Content.styled(side, f"bold {side_colour(side)}") for side in sides if pages[side]]
        if watching := sum(count for seat, count in pages.items() if seat not in sides):
            marks.append(Content(f"+{watching}"))
        return clickable(Content(" ").join([Content.styled("shared", "$accent"), *marks]), PHONES_KEY) + "  "
