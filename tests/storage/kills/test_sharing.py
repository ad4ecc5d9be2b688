"""`pike share`, killed at random moments. Whatever a phone was told had counted must be saved."""

import asyncio
from contextlib import closing, suppress
from random import Random

import httpx
import msgspec

from pike_tui.engine.actions import Action
from pike_tui.engine.dice import Rolled, dice
from pike_tui.engine.notation.script import write_script
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.play.commands import Answer, Start, Undo
from pike_tui.services.play.permissions import submit_for
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo
from pike_tui.storage.sharing import SharingFile
from pike_tui.web.phone_view import phone_detail
from tests.sessions import play_line, record
from tests.storage.club import club, kick_off, winners
from tests.storage.kills.killing import assert_killed, assert_sound, doomed, seeds
from tests.web.phones import SKIRMISH, Phone

SHARE = [["share", "--host", "127.0.0.1", "--port", 0]]
MOMENTS = 32
"""To be killed at, from opening the match to recording it."""


def rolled(kind, *faces):
    return Answer(Rolled(dice(kind), sum(faces), faces))


SHOT = Start(Action("fire", {"unit": "A2", "target": "B1", "gun": "autopistol", "range": "short", "count": "1"}))
TAPS = [
    ("A", SHOT),
    ("A", rolled("d12", 9)),
    ("A", rolled("d12", 4)),
    ("A", Undo()),
    ("A", SHOT),
    ("A", rolled("d12", 1)),
    ("B", Start(Action("concede", {"side": "B"}))),
    ("B", Answer("yes")),
]


def in_combat(user_data):
    club(user_data)
    session = kick_off(user_data)
    for line in ("turn : 7 3", "phase combat"):
        play_line(session, line)
    return session


def position(session):
    return msgspec.json.encode([session.match.state, session.match.undone, session.info.draft], order="sorted")


def links_from(output):
    """None are printed if it dies first."""
    return dict(words for _ in range(3) if (words := output.readline().split()))


async def last_view(link, views):
    with suppress(httpx.TransportError):
        async with Phone(link, "watch") as phone, phone.events() as events:
            async for name, data in events:
                if name == "view":
                    views.append(data)


async def taps_that_counted(links):
    counted = 0
    with suppress(httpx.TransportError):
        async with Phone(links["A"], "A") as ants, Phone(links["B"], "B") as bees:
            revision = await ants.revision()
            for side, command in TAPS:
                reply = await (ants if side == "A" else bees).tap(msgspec.to_builtins(command), revision)
                assert reply.status_code == 200, reply.text
                revision, counted = reply.json()["revision"], counted + 1
    return counted


@seeds(0.2)
async def test_every_tap_that_counted_is_saved(user_data, tmp_path_factory, seed, record_property):
    random, views, counted = Random(seed), [], 0
    with closing(in_combat(user_data)) as session:
        unshared = UserData(tmp_path_factory.mktemp("unshared")).adopt(session.match.scratch_copy())
    positions = [position(unshared)]
    for side, command in TAPS:
        submit_for(unshared, side, command)
        positions.append(position(unshared))
    with doomed(user_data.folder, SHARE, random.randint(1, MOMENTS), random) as (process, output):
        if len(links := links_from(output)) == 3:
            watching = asyncio.create_task(last_view(links["watch"], views))
            counted = await taps_that_counted(links)
            # If it is still alive, it is recording the result.
            await asyncio.sleep(random.uniform(0, 0.05))
            process.kill()
            await asyncio.wait_for(watching, 60)
        assert_killed(process)
    assert_sound(user_data)
    told = max([counted, *(int(view["revision"].split("-")[1]) for view in views)])
    assert winners(user_data) == ["Ants"] or len(list(user_data.saved_matches(unfinished=True))) == 1
    record(reopened := user_data.open_match(session.info.id))
    assert position(reopened) in positions[told : counted + 2]
    assert winners(user_data) == ["Ants"] * bool(reopened.match.state.result)
    secrets = SharingFile(session.file.path).read().secrets
    assert all(link.endswith(secrets[seat]) for seat, link in links.items())
    record_property("killed", f"shared: {told} taps of {len(TAPS)} had counted")


@seeds(0.1, usually=1)
async def test_every_action_of_a_bot_that_a_phone_saw_is_saved(user_data, seed, record_property):
    random, views = Random(seed), []
    match = play_script(SKIRMISH + "board 60x40\nset match turns=2\ndeploy\n").match
    session = user_data.adopt(match, MatchInfo(app_dice=True, bots={"A": "rookie", "B": "rookie"}))
    session.close()
    with doomed(user_data.folder, SHARE, random.randint(15, 90), random) as (process, output):
        if link := links_from(output).get("watch"):
            await asyncio.wait_for(last_view(link, views), 60)
        assert_killed(process)
    assert_sound(user_data)
    reopened = user_data.open_match(session.info.id)
    saved = msgspec.json.decode(msgspec.json.encode(phone_detail(reopened, "watch", {"what": "log"})))
    shown = views[-1]["view"]["log"] if views else []
    assert any(saved[at : at + len(shown)] == shown for at in range(len(saved)))
    bots = BotClient(reopened)
    assert all(bots.step() for _ in range(3))
    # The rules would refuse a second move or shot by one unit.
    assert play_script(write_script(reopened.match, "pike")).match.state.units == reopened.match.state.units
    record_property("killed", f"a bot's go, shared: {'watched' if shown else 'not yet watched'}")
