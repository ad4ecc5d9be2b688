"""Targets for a shared match: the file of its links, and a phone's requests."""

import asyncio
import json
from contextlib import closing

import httpx
import msgspec

from pike_tui.common.errors import PikeError
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo
from pike_tui.storage.sharing import Shared
from pike_tui.web.feed import Feed
from pike_tui.web.links import Links, secrets_for
from pike_tui.web.phone_view import phone_view
from pike_tui.web.routes import web_app
from pike_tui.web.sharing import Sharing
from tests.fuzz.samples import must_work, written
from tests.fuzz.spoil import NUMBERS, WORDS, spoil_bytes, spoil_tree
from tests.web.phones import SKIRMISH
from tests.web.tapping import MATCHES, something_to_send

QUERIES = [
    {"what": "sheet", "unit": "B1"},
    {"what": "unit", "unit": "A2"},
    {"what": "square", "unit": "A1", "x": 5, "y": 6, "upstairs": True, "facing": "ne"},
    {"what": "odds"},
]


def sharing_file(random, folder):
    """A damaged one must only mean new links. Losing the old ones counts as a refusal."""

    async def share(session):
        sharing = Sharing(session)
        await sharing.start("127.0.0.1", 0)
        links = sharing.links
        await sharing.stop()
        return links

    with closing(UserData(folder).adopt(play_script(SKIRMISH).match)) as session, must_work():
        file, secrets = session.sharing_file, {"A": "a" * 16, "B": "b" * 16, "watch": "w" * 16}
        file.write(Shared(secrets=secrets, host="127.0.0.1", on=True))
        written(file.path, json.dumps(spoil_tree(json.loads(file.path.read_bytes()), random)), random)
        given = {seat: link.rpartition("/")[2] for seat, link in asyncio.run(share(session)).items()}
        assert given == file.read().secrets
        assert list(given) == list(secrets) and len(set(given.values())) == 3
    if given != secrets:
        raise PikeError("The links are new")


def _saved(session):
    return msgspec.json.encode([session.match.revisions, session.match.undone, session.info])


async def _tap(session, random):
    """Sound taps with spoilt ones among them, straight into the app. Returns the status of the last spoilt one."""
    links = Links(secrets_for("AB", {}), "127.0.0.1", 7453)
    feed = Feed(session, lambda: None, None)
    transport, status = httpx.ASGITransport(web_app(session, links, feed)), 0
    async with httpx.AsyncClient(transport=transport, base_url=f"http://{links.address}", trust_env=False) as page:
        for _ in range(random.randint(5, 60)):
            if session.seats:
                BotClient(session).play_on()
            sent = [(side, command) for side in "AB" if (command := something_to_send(session, side, random))]
            if not sent:
                assert session.view().result, "no phone can go on"
                break
            side, command = random.choice(sent)
            headers = {"X-Pike": "1", "Cookie": f"{links.cookie}={links.secrets[side]}"}
            query = dict(random.choice(QUERIES))
            query[random.choice(list(query))] = str(random.choice([*NUMBERS, *WORDS, *session.match.state.units]))
            before = _saved(session)
            assert (await page.get(f"/{side}/detail", params=query, headers=headers)).status_code in (200, 422)
            sound = json.loads(msgspec.json.encode(command))
            for tree in (spoil_tree(sound, random), sound):
                body = json.dumps({"revision": feed.revision, "command": tree}).encode()
                body = body if tree is sound else spoil_bytes(body, random)
                reply = await page.post(f"/{side}/command", content=body, headers=headers)
                status = status if tree is sound else reply.status_code
                if reply.status_code == 200:
                    break
                assert reply.status_code < 500 and reply.json()["error"] and _saved(session) == before
            msgspec.json.encode(phone_view(session, "watch"))
    return status


def request(random, folder):
    script, bots = random.choice(list(MATCHES.values()))
    user_data = UserData(folder)
    with closing(user_data.adopt(play_script(script).match, MatchInfo(bots=bots))) as session, must_work():
        session.random.seed(random.random())
        status = asyncio.run(_tap(session, random))
        match, info = session.file.load()
        assert (match.states, info.draft) == (session.match.states, session.info.draft)
    if status != 200:
        raise PikeError("The last was refused")
