"""Playing by taps."""

import re
from random import Random

from playwright.async_api import expect

from pike_tui.engine.actions import Action
from pike_tui.services.play import commands
from tests.bouts import BEASTS
from tests.ui.tracking import COMBAT
from tests.web.boards import MOVING
from tests.web.browser.phones import TELEVISION
from tests.web.browser.whole_match import hurry, play_out

B1, SHORT = re.compile("^B1"), re.compile("^Short")


async def test_a_hit_takes_six_taps_and_every_page_follows_it(table):
    await table.share(COMBAT)
    own, other, television = await table.open("A"), await table.open("B"), await table.open("watch", TELEVISION)
    await expect(own.button(re.compile("Melee.*not engaged"))).to_be_disabled()
    await own.tap("Fire", B1, SHORT)
    await other.shows("Waiting for Iron Wolves")
    await expect(other.panel.get_by_role("button")).to_have_count(0)
    await own.tap("9", "3", "4")
    for page in (own, other, television):
        await page.shows("B1 takes 7: 50 → 43 Hits", "#story")
    assert (own.taps, table.hits("B1")) == (6, 43)
    await other.shows("B1 takes 7", "#news")
    await expect(television.panel.get_by_role("button")).to_have_count(0)
    await expect(television.page.locator(".unit").last).to_be_in_viewport(ratio=1)
    await expect(own.page.locator("#prompt")).to_be_focused()

    await own.tap(re.compile("^Undo"))
    await other.shows("An action was taken back", "#news")
    assert table.hits("B1") == 50


DOUBLED = """async () => {
    const button = (name) => [...document.querySelectorAll("button")].find((each) => each.textContent === name);
    button("9").click();
    button("9").click();
    const change = (done) => new MutationObserver(done).observe(document.body, { childList: true, subtree: true });
    while (!button("Total")) await new Promise(change);
    button("Roll for me").click();
}"""


async def test_neither_a_doubled_tap_nor_a_slow_one_answers_the_next_question(table):
    await table.share(COMBAT)
    table.submit(commands.PlayLine("fire A1 B1 short"))
    own = await table.open("A")
    await own.button("9").tap(trial=True)
    await own.page.evaluate(DOUBLED)
    await own.button("Back").hover()
    await expect(own.button("Back")).to_be_enabled()
    assert table.session.view().under_way.question.prompt == "Damage"

    # The keyboard goes back while a thumb is down on the same button.
    await own.page.mouse.down()
    table.submit(commands.Back())
    await own.shows("To hit")
    await expect(own.button("Back")).to_be_enabled()
    await own.page.mouse.up()
    await own.tap("1")
    await own.shows("a miss", "#story")


async def test_half_typed_dice_and_the_focus_survive_an_edit_and_names_stay_text(table):
    name = "<img src=x onerror=alert(1)>"
    await table.share(COMBAT.replace("Neon Saints", name))
    own = await table.open("A")
    table.submit(commands.PlayLine("fire A1 B1 short"))
    await own.tap("9")
    await own.shows("Damage")
    await expect(own.button("3")).to_be_enabled()
    await own.button("3").evaluate("(three) => { three.focus(); three.click(); three.click(); }")
    table.submit(commands.Edit("B3", "hits", "11"))
    await own.shows("Hits 38 → 11", "#log")
    await expect(own.button("3")).to_be_focused()
    await own.tap("4")
    await own.shows("3+4 = 7", "#story")
    await own.shows(name, "#rosters")
    await expect(own.page.locator("img")).to_have_count(0)

    await own.page.get_by_role("button", name=B1).tap()
    await expect(own.page.get_by_role("dialog").get_by_role("img")).to_have_accessible_name("43 of 50 boxes left")


async def test_a_square_is_tried_before_it_counts(table):
    await table.share(MOVING)
    own = await table.open("A")
    revision = table.session.view().revision
    await expect(own.page.locator('[data-square="5,5"]')).to_have_accessible_name(re.compile("^A1.*facing east"))
    await own.tap_square(19, 11)
    await expect(own.button(re.compile("^Move"))).to_be_disabled()
    for _ in range(2):
        await own.tap_square(4, 4)
    await own.shows("A1 to 20,20")
    await own.tap("One square right")
    await own.shows("A1 to 25,20")
    assert table.session.view().revision == revision
    await own.tap("Move")
    await own.shows("25,20", "#story")
    assert table.session.match.state.units["A1"].at == (5, 4)


async def test_ticks_are_given_together(table):
    await table.share(COMBAT.replace("skirmish", "king-of-the-castle"))
    table.submit(commands.Start(Action("end")))
    own = await table.open("A")
    for unit in ("A2", "B3", "A4", "B3"):
        await own.panel.get_by_role("checkbox", name=unit).tap()
    await own.tap("Done, with 2 ticked")
    await own.shows("Victory for Iron Wolves")
    assert table.session.view().under_way.action.words["roofs"] == "A2,A4"


async def test_a_bout_is_played_to_its_result(table):
    await table.share(BEASTS + "first A\nset match turns=1\n")
    table.session.random.seed(1)
    phones = {side: await table.open(side) for side in "AB"}
    for phone in phones.values():
        await hurry(phone)
    await play_out(table, phones, Random(1))
    for phone in phones.values():
        await phone.shows(re.compile("^(Victory for|A draw)"))
