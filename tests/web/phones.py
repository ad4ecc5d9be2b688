"""A page as the server sees it, with no browser."""

import json
from contextlib import asynccontextmanager

import httpx

SKIRMISH = """ruleset pike
scenario skirmish
side A Ants chan woo woo sigourney arnie
side B Bees arnie arnie woo chan sigourney
"""
ROLL = {"type": "RollForMe"}


class Phone(httpx.AsyncClient):
    """Its addresses are relative to its seat's, as a page's are."""

    def __init__(self, link, seat):
        assert link.startswith("http://127.0.0.1:")
        super().__init__(base_url=f"{link.rpartition('/')[0]}/{seat}/", trust_env=False, verify=False, timeout=30)
        self.link = link

    async def __aenter__(self):
        await super().__aenter__()
        (await self.get(self.link)).raise_for_status()
        return self

    @asynccontextmanager
    async def events(self):
        async def read(response):
            async for line in response.aiter_lines():
                if line.startswith("event: "):
                    name = line.removeprefix("event: ")
                elif line.startswith("data: "):
                    yield name, json.loads(line.removeprefix("data: "))

        async with self.stream("GET", "events") as response:
            yield read(response.raise_for_status())

    async def revision(self):
        async with self.events() as events:
            return (await anext(events))[1]["revision"]

    async def tap(self, command, revision=None, **headers):
        body = {"revision": revision or await self.revision(), "command": command}
        return await self.post("command", json=body, headers={"X-Pike": "1", **headers})
