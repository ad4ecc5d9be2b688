"""A phone for the tracker's tests: a real HTTP client, with no browser."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx
import msgspec

from pike_tui.engine.actions import Action
from pike_tui.services.play.commands import Start


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


def links(seat):
    return next(screen for screen in seat.app.screen_stack if hasattr(screen, "phones")).phones.sharing.links


@asynccontextmanager
async def page(link, side):
    """Yields the page's client and the revision that it was first sent, while its stream stays open."""
    assert link.startswith("http://127.0.0.1:")
    base = f"{link.rpartition('/')[0]}/{side}/"
    async with httpx.AsyncClient(base_url=base, trust_env=False, verify=False, timeout=20) as client:
        (await client.get(link)).raise_for_status()
        async with client.stream("GET", "events") as stream:
            lines = stream.aiter_lines()
            first = await anext(line async for line in lines if line.startswith("data:"))
            yield client, json.loads(first.removeprefix("data:"))["revision"]


async def tap(seat, side, command):
    async with page(links(seat)[side], side) as (client, revision):
        body = msgspec.json.encode({"revision": revision, "command": command})
        reply = await client.post("command", content=body, headers={"X-Pike": "1"})
        assert reply.status_code == 200, reply.text
    await seat.pilot.pause()


def start(verb, **words):
    return Start(Action(verb, words))
