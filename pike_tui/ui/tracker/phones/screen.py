"""The links that phones open, and who has opened them."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from pike_tui.common.errors import PikeError
from pike_tui.ui.dialogs.questions import Pick, Sure
from pike_tui.ui.keyed_page import KeyedPage
from pike_tui.ui.text import filled, spread
from pike_tui.ui.tracker.phones.drawing import Link, all_codes, one_code
from pike_tui.ui.tracker.phones.phones import Phones
from pike_tui.ui.widgets.canvas import Canvas
from pike_tui.ui.widgets.clickable import button, wrap
from pike_tui.web.addresses import NO_NETWORK, addresses

_ADVICE = "Join this computer's Wi-Fi, and point the phone's camera at a code. Use a network that you trust."


class PhonesScreen(KeyedPage[None]):
    ABOUT = (
        "Each player scans their side's code, on the same network as this computer. Anyone with a link can use it, "
        "and it is plain HTTP, so share only on a network that you trust. Sharing stays on when you leave this screen."
        "\n\nIf a phone cannot connect, try another address, let pike through the firewall, or leave guest Wi-Fi."
    )
    DEFAULT_CSS = "PhonesScreen { overflow: hidden hidden; }"
    KEYS = "phones"
    BINDINGS = [
        Binding("space,tab,down,right", "turn(1)", "Next code"),
        Binding("shift+tab,up,left", "turn(-1)", "Previous code"),
        Binding("a", "address", "Address", tooltip="Choose which of this computer's addresses the links have"),
        Binding("n", "renew", "New links", tooltip="The old ones stop working, and every phone is cut off"),
        Binding("s", "switch", "Stop or start sharing", tooltip="The links stay the same"),
        Binding("escape,q,at", "dismiss", "Back to the tracker"),
    ]

    def __init__(self, phones: Phones) -> None:
        super().__init__()
        self._phones, self._sharing = phones, phones.sharing
        self._chosen = 0

    def compose(self) -> ComposeResult:
        yield Canvas()

    def more_keys(self) -> list[tuple[str, str]]:
        return [("1-5", "Show that link's code")]

    def press(self, key: str) -> bool:
        numbers = [str(number) for number in range(1, len(self._sharing.links) + 1)]
        if key in numbers:
            self._chosen = numbers.index(key)
        return key in numbers

    def action_turn(self, step: int) -> None:
        if links := self._sharing.links:
            self._chosen = (self._chosen + step) % len(links)

    def action_address(self) -> None:
        found = addresses()
        if not found:
            self._phones.trouble = NO_NETWORK
            return
        ips = [address.ip for address in found]
        options = [(Content.assemble(f"{ip:17}", (adapter, "$quiet")), ip) for ip, adapter in found]
        start = ips.index(self._sharing.host) if self._sharing.host in ips else 0
        self.app.push_screen(Pick("Which address is on the phones' network?", options, start), self._move_to)

    async def _move_to(self, host: str | None) -> None:
        if host and not (self._sharing.on and host == self._sharing.host):
            await self._phones.start(host)
            self.redraw_if_shown()

    def action_renew(self) -> None:
        question = "The present links stop working, and every phone must scan its code again."
        self.ask(Sure("Make new links?", question, "Make new links"), self._renew)

    def _renew(self, _: bool) -> None:
        self._phones.trouble = ""
        try:
            self._sharing.renew()
        except PikeError as error:
            self._phones.trouble = str(error)
        self.redraw()

    async def action_switch(self) -> None:
        if self._sharing.on:
            self._phones.trouble = ""
            await self._sharing.stop()
        else:
            await self._phones.start()

    def _links(self) -> list[Link]:
        sides = {side.id: side.name for side in self._sharing.session.view().overview.sides}
        pages = self._sharing.connected
        return [
            Link(seat if seat in sides else "", sides.get(seat, "Watching"), url, pages[seat])
            for seat, url in self._sharing.links.items()
        ]

    def redraw(self) -> None:
        if not self.is_mounted:
            return
        width, height = self.app.size
        on, trouble = self._sharing.on, self._phones.trouble
        notices = wrap(Content.styled(f" {trouble}", "bold $warning"), width, 1) if trouble else []
        room = max(1, height - 2 - len(notices))
        keys = [button("s", "stop" if on else "start sharing"), button("a", "address"), button("n", "new links")]
        if not on:
            off = wrap(Content(" Sharing is off. Play goes on at this keyboard."), width, 1)
            rows = [Content(), *off, Content(), *notices]
        elif codes := all_codes(self._links(), width, room):
            advice = wrap(Content.styled(f" {_ADVICE}", "$quiet"), width, 1)
            rows = [*filled([*codes, Content(), *advice], room), *notices]
        else:
            code = one_code(self._links(), self._chosen, width, room, [Content.styled(_ADVICE, "$quiet")])
            rows = [*filled(code, room), *notices]
            keys.insert(0, button(" ", "next code", "space"))
        title = Content.assemble(
            (" Phones", "bold"), "   ", (f"sharing on {self._sharing.host}" if on else "", "$quiet")
        )
        right = Content("  ").join([button("escape", "back", "esc"), button("?", "help ")])
        while len(keys) > 1 and sum(key.cell_length + 2 for key in keys) + right.cell_length > width:
            keys.pop()
        key_bar = spread(" " + Content("  ").join(keys), right, width)
        self.query_one(Canvas).draw_between_bars(title, filled(rows, height - 2), key_bar, width)
