"""The tracker's hold on sharing. The server is imported only when it is first wanted."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.content import Content

from pike_tui.common.errors import PikeError
from pike_tui.services.play.session import MatchSession
from pike_tui.ui.theme import side_colour
from pike_tui.ui.widgets.clickable import clickable

if TYPE_CHECKING:
    from pike_tui.web.sharing import Sharing

PHONES_KEY = "@"


class Phones:
    def __init__(self, session: MatchSession, on_change: Callable[[], object]) -> None:
        """`on_change` is called when a page comes or goes."""
        self._session, self._on_change = session, on_change
        self._sharing: Sharing | None = None
        self.trouble = ""
        """What the players should know of the last start: why it failed, or why the links are not the usual ones."""

    @property
    def on(self) -> bool:
        return bool(self._sharing and self._sharing.on)

    @property
    def sharing(self) -> "Sharing":
        from pike_tui.web.sharing import Sharing

        self._sharing = self._sharing or Sharing(self._session, self._on_change)
        return self._sharing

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
