"""A shared match, and pages on it in a real Chromium."""

import shutil

from playwright.async_api import expect

from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.web.sharing import Sharing

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}

_KEEP_TO_THIS_MACHINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_KEEP_TO_THIS_MACHINE)


class Phone:
    def __init__(self, page):
        self.page, self.panel, self.taps = page, page.locator("#panel"), 0

    def button(self, name):
        return self.panel.get_by_role("button", name=name, exact=isinstance(name, str))

    async def tap(self, *names):
        """Each waits until its button takes taps."""
        for name in names:
            await self.button(name).first.tap()
            self.taps += 1

    async def tap_square(self, x, y):
        await self.page.locator(f'[data-square="{x},{y}"]').tap()

    async def shows(self, text, part="#panel", timeout=5000):
        await expect(self.page.locator(part)).to_contain_text(text, timeout=timeout)


class Table:
    def __init__(self, browser, folder):
        self.browser, self.user_data = browser, UserData(folder)
        self.faults = []
        """Scripts' errors, and whatever the content security policy refused."""

    async def share(self, script):
        self.session = self.user_data.adopt(play_script(script).match)
        self.sharing = Sharing(self.session)
        await self.sharing.start("127.0.0.1", 0)

    async def restart(self):
        """As when the app is opened again."""
        await self.sharing.stop(resume=True)
        self.session.close()
        self.session = self.user_data.open_match(self.session.info.id)
        self.sharing = Sharing(self.session)
        await self.sharing.start("127.0.0.1")

    async def open(self, seat, device=PHONE):
        context = await self.browser.new_context(**device)
        context.set_default_timeout(15_000)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))
        await page.goto(self.sharing.links[seat])
        await page.locator("#prompt").wait_for()
        return Phone(page)

    def submit(self, command):
        """From the laptop."""
        self.session.submit(command, self.session.view().revision)

    def hits(self, unit):
        return self.session.match.state.units[unit].hits
