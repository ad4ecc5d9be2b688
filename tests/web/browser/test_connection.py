"""A page that sleeps, loses the network, outlives the app or has its link replaced."""

from playwright.async_api import expect

from pike_tui.services.play import commands
from tests.ui.tracking import COMBAT

SHOW = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


async def is_adrift(phone, words, timeout=5000):
    await phone.shows(words, "#trouble", timeout)
    await expect(phone.button("Fire")).to_be_disabled()


async def catches_up(phone, hits):
    await phone.shows(f"→ {hits}", "#story")
    await expect(phone.page.locator("#trouble")).to_be_empty()
    await expect(phone.button("Fire")).to_be_enabled()


async def test_a_page_says_when_it_is_cut_off_and_catches_up_by_itself(table):
    await table.share(COMBAT)
    phone = await table.open("A")

    await phone.page.evaluate(SHOW, True)
    await is_adrift(phone, "asleep")
    table.submit(commands.Edit("B1", "hits", "41"))
    await phone.page.evaluate(SHOW, False)
    await catches_up(phone, 41)

    await phone.page.context.set_offline(True)
    await is_adrift(phone, "No connection")
    table.submit(commands.Edit("B1", "hits", "42"))
    await phone.page.context.set_offline(False)
    await catches_up(phone, 42)

    await table.sharing.stop()
    await is_adrift(phone, "stopped sharing")
    table.submit(commands.Edit("B1", "hits", "43"))
    await table.restart()
    await catches_up(phone, 43)

    await phone.page.reload()
    await phone.tap("Fire")
    await phone.shows("At whom?")


async def test_a_page_that_hears_no_heartbeat_says_so(table):
    await table.share(COMBAT)
    phone = await table.open("A")
    await phone.page.clock.install()
    await phone.page.reload()
    await phone.shows("Your go")
    await phone.page.route("**/events", lambda route: route.abort())
    await phone.page.clock.fast_forward(6000)
    await is_adrift(phone, "No connection")


async def test_a_replaced_link_says_so_whether_the_page_was_awake_or_not(table):
    await table.share(COMBAT)
    awake, asleep = await table.open("A"), await table.open("A")
    await asleep.page.evaluate(SHOW, True)
    table.sharing.renew()
    await is_adrift(awake, "replaced by a new one")
    await asleep.page.evaluate(SHOW, False)
    await is_adrift(asleep, "no longer opens the match")
