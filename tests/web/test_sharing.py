"""Starting, stopping, restarting, and keeping pages up to date."""

import asyncio
import errno
import shutil
import socket

import httpx
import pytest

from pike_tui.common.errors import PikeError
from pike_tui.services.play.commands import Back, RollForMe
from pike_tui.services.user_data import UserData
from pike_tui.storage.files import NotSaved
from pike_tui.storage.matches import MatchFile
from pike_tui.storage.sharing import SharingFile
from pike_tui.web import feed, limits, routes
from pike_tui.web.sharing import Sharing
from tests.sessions import play_line, send
from tests.web.phones import ROLL, Phone


def disk_full(file, *_):
    raise NotSaved(file.path, OSError(errno.ENOSPC, "No space left on device"))


async def until(holds):
    async with asyncio.timeout(20):
        while not holds():
            await asyncio.sleep(0.01)


async def test_a_tap_is_saved_before_the_reply_and_reaches_the_other_pages(served, ants):
    async with Phone(served.links["watch"], "watch") as television, television.events() as events:
        await anext(events)
        reply = await ants.tap(ROLL)
        assert list(served.session.file.load()[1].draft.action.rolls) == ["initiative.a"]
        assert (await anext(events))[1]["revision"] == reply.json()["revision"]


async def test_of_taps_at_once_only_one_counts(served, ants):
    play_line(served.session, "turn : 7 3")
    play_line(served.session, "option A1 hold")
    play_line(served.session, "option A2 hold")
    revision = await ants.revision()
    replies = await asyncio.gather(*(ants.tap({"type": "Undo"}, revision) for _ in range(4)))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert served.session.match.undone == 1


async def test_a_failed_save_is_told_to_the_phone(served, ants, monkeypatch):
    monkeypatch.setattr(MatchFile, "save", disk_full)
    reply = await ants.tap(ROLL)
    assert reply.status_code == 507
    assert "could not save" in reply.json()["error"]


async def test_a_fault_in_a_tap_is_told_to_the_phone_and_play_goes_on(served, ants, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(routes, "submit_for", lambda *_: 1 / 0)
        reply = await ants.tap(ROLL)
    assert reply.status_code == 500
    assert "a fault in pike (ZeroDivisionError)" in reply.json()["error"]
    assert (await ants.tap(ROLL)).status_code == 200


async def test_a_view_that_cannot_be_built_is_told_to_the_page_and_play_goes_on(served, ants, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(feed, "phone_view", lambda *_: 1 / 0)
        async with ants.events() as events:
            assert [event async for event in events] == [("end", "fault")]
    assert (await ants.tap(ROLL)).status_code == 200


async def test_after_a_restart_the_links_work_and_an_old_page_answers_nothing(served, ants, tmp_path):
    links, stale = served.links, await ants.revision()
    assert served.session.sharing_file.read().on
    await served.stop(resume=True)
    served.session.close()
    again = Sharing(UserData(tmp_path).open_match(served.session.info.id))
    assert again.session.sharing_file.read().on
    await again.start("127.0.0.1")
    assert again.links == links
    assert (await ants.tap(ROLL, stale)).status_code == 409
    assert (await ants.tap(ROLL)).status_code == 200
    await again.stop()
    assert not again.session.sharing_file.read().on


async def test_new_links_cut_off_the_old_for_good(served, ants):
    async with ants.events() as events:
        revision = (await anext(events))[1]["revision"]
        served.renew()
        assert [event async for event in events] == [("end", "renewed")]
    assert (await ants.tap(ROLL, revision)).status_code == (await ants.get(ants.link)).status_code == 401
    assert served.links["A"].endswith(served.session.sharing_file.read().secrets["A"])


async def test_old_links_stay_dead_though_the_new_cannot_be_saved(served, monkeypatch):
    monkeypatch.setattr(SharingFile, "write", disk_full)
    with pytest.raises(PikeError, match="No space"):
        served.renew()
    assert served.session.sharing_file.read().secrets == {}


async def test_stopping_tells_the_pages_and_frees_the_port(served, ants):
    async with ants.events() as events:
        await anext(events)
        await served.stop()
        assert [event async for event in events] == [("end", "stopped")]
    with pytest.raises(httpx.ConnectError):
        await ants.get(ants.link)


async def test_a_quiet_page_gets_heartbeats_and_is_counted_while_it_is_open(served, ants, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.01)
    counts = []
    served.on_change = lambda: counts.append(served.connected["A"])
    async with ants.events() as events:
        revision = (await anext(events))[1]["revision"]
        assert await anext(events) == ("beat", revision)
    await until(lambda: counts == [1, 0])


async def test_a_page_that_does_not_read_is_sent_only_the_latest_and_does_not_hold_up_a_stop(served, ants, monkeypatch):
    built = []
    monkeypatch.setattr(feed, "phone_view", lambda *_: built.append(1) or "x" * 5_000_000)
    async with ants.events():
        for command in [RollForMe(), Back()] * 10:
            send(served.session, command)
            await asyncio.sleep(0.005)
        assert len(built) < 10
        await asyncio.wait_for(served.stop(), 10)


async def test_the_secrets_are_in_one_file_that_only_its_owner_can_reach(served, ants, tmp_path):
    await ants.tap(ROLL)
    served.session.close()
    secret = ants.link.rpartition("/")[2].encode()
    holders = [path for path in tmp_path.rglob("*") if path.is_file() and secret in path.read_bytes()]
    assert holders == [tmp_path / "sharing" / served.session.file.path.name]
    assert holders[0].parent.stat().st_mode & 0o077 == 0


async def test_the_links_are_saved_again_if_their_folder_goes(served, tmp_path):
    shutil.rmtree(tmp_path / "sharing")
    send(served.session, RollForMe())
    assert served.links["B"].endswith(served.session.sharing_file.read().secrets["B"])


@pytest.mark.parametrize(
    "text", ["", "[]", '{"about":{"1":{"format":2}},"sharing":{"1":{"secrets":{"A":""},"port":0}}}']
)
async def test_a_damaged_file_of_links_means_new_ones(served, text):
    served.session.sharing_file.path.write_text(text)
    again = Sharing(served.session)
    await again.start("127.0.0.1", 0)
    assert {len(link.rpartition("/")[2]) for link in again.links.values()} == {16}
    await again.stop()


async def test_a_port_in_use_is_named_and_sharing_goes_on_where_it_was(served, ants):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(PikeError, match=f"Port {port} is in use"):
            await served.start("127.0.0.1", port)
    assert (await ants.tap(ROLL)).status_code == 200


@pytest.mark.parametrize(
    ("host", "said"),
    [("laptop", "not an address"), ("", "not an address"), ("0.0.0.0", "cannot open"), ("192.0.2.1", "not one of")],
)
async def test_a_bad_address_is_named(served, monkeypatch, host, said):
    def not_here(address):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", not_here)
    with pytest.raises(PikeError, match=said):
        await served.start(host)
