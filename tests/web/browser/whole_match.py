"""Playing a match to its end from what the pages show, by tapping at random."""

import asyncio
from pathlib import Path

import pike_tui.web

_TAPS = (Path(pike_tui.web.__file__).parent / "static" / "taps.js").read_text()
_OPEN = ":not(:disabled)"


async def hurry(phone):
    """Have new buttons take taps almost at once, since hundreds are to come."""
    assert "SETTLING = 500" in _TAPS
    quick = _TAPS.replace("SETTLING = 500", "SETTLING = 1")
    await phone.page.route("**/taps.js", lambda route: route.fulfill(body=quick, content_type="text/javascript"))
    await phone.page.reload()


async def play_out(table, phones, random, after_tap=None, most=3000):
    """Returns how many times it chose what to do."""
    for steps in range(most):
        view = table.session.view()
        if view.result:
            return steps
        side = view.under_way.question.owner if view.under_way else view.overview.go
        phone = phones.get(side) or phones["A"]
        await _caught_up(table, phone)
        await _tap_something(phone, random, view)
        await _caught_up(table, phone)
        if after_tap:
            await after_tap(phone)
    raise AssertionError("the match did not end")


async def _caught_up(table, phone):
    async with asyncio.timeout(15):
        while True:
            shown, busy = await phone.panel.evaluate("(panel) => [panel.dataset.revision, panel.ariaBusy]")
            if busy == "false" and shown.endswith(f"-{table.session.view().revision}"):
                return


async def _tap_something(phone, random, view):
    panel = phone.panel

    async def any_of(selector, within=panel):
        found = within.locator(selector + _OPEN)
        if count := await found.count():
            await found.nth(random.randrange(count)).tap()
        return count

    if view.under_way:
        if await panel.locator(".refusal").count() and await any_of(".foot button:last-child:not(.undo)"):
            return
        if await panel.locator("input").count():
            await phone.tap(*([] if view.under_way.question.default else ["1", "4"]), "OK")
        elif await panel.locator(".tick").count():
            await any_of(".tick")
            await any_of(".pinned .usual")
        else:
            assert await any_of(".number") or await any_of(".body > .options .answer"), view.under_way.question
        return
    wanted = random.random() < 0.85 and await panel.locator('.chip[aria-pressed="true"] .to-act').count()
    if wanted and await any_of(".confirm"):
        return
    if wanted and await any_of('[aria-label*="in reach"]', phone.page):
        await panel.locator(".tapped").wait_for()
    elif not (wanted and await any_of(".actions .answer")):
        await panel.locator(".onward").first.tap()
