"""What the server refuses."""

import asyncio
import logging
import mimetypes
from contextlib import suppress

import pytest

from pike_tui.web import limits
from tests.web.phones import ROLL, Phone

COMMAND = {"X-Pike": "1"}


@pytest.fixture(autouse=True)
def nothing_goes_wrong_inside(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


async def connect(served):
    return await asyncio.open_connection("127.0.0.1", served.port)


async def hung_up(reader, writer):
    """All that the server says before it does."""
    said = b""
    with suppress(ConnectionError):
        said = await asyncio.wait_for(reader.read(), 20)
    writer.close()
    return said


async def test_nothing_is_served_without_the_secret(ants):
    paths = ["", "events", "detail", "static/index.html"]
    assert (await ants.get("static/index.html")).status_code == 200
    ants.cookies.clear()
    root = ants.link.rpartition("/")[0]
    for path in [*paths, f"{root}/", f"{root}/A", f"{root}/favicon.ico", f"{root}/é", ants.link[:-1], f"{ants.link}/"]:
        assert (await ants.get(path)).status_code == 401, path
    assert (await ants.tap(ROLL, "0")).status_code == 401


async def test_one_links_cookie_opens_no_other_seat(served, ants):
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in ants.cookies.items())}
    reply = await ants.get(f"http://127.0.0.1:{served.port}/B/events", headers=cookie)
    assert reply.status_code == 401


async def test_two_links_in_one_browser_stay_apart(served, ants):
    page = await ants.get(served.links["B"])
    assert '<base href="/B/">' in page.text
    assert {"httponly", "samesite=strict", "path=/b/"} <= set(page.headers["set-cookie"].lower().split("; "))
    assert (await ants.tap(ROLL)).status_code == 200


@pytest.mark.parametrize("seat", ["watch", "B"])
async def test_only_the_side_that_is_asked_can_answer(served, seat):
    async with Phone(served.links[seat], seat) as phone:
        assert (await phone.tap(ROLL)).status_code == 403
    assert served.session.view().revision == 0


async def test_other_hosts_and_sites_are_refused(served, ants):
    revision = await ants.revision()
    for headers in ({"Host": "pike.example"}, {"Origin": "http://pike.example"}, {"Origin": "null"}):
        assert (await ants.tap(ROLL, revision, **headers)).status_code == 403
        assert (await ants.get(ants.link, headers=headers)).status_code == 403
    assert (await ants.post("command", json={"revision": revision, "command": ROLL})).status_code == 403
    assert "access-control-allow-origin" not in (await ants.options("command")).headers
    assert served.session.view().revision == 0


async def test_every_reply_keeps_the_page_to_itself(ants):
    for path in (ants.link, "static/index.html", "nowhere", f"{ants.link}x"):
        headers = (await ants.get(path)).headers
        assert "default-src 'self'" in headers["content-security-policy"]
        assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")


@pytest.fixture
def bad_registry(monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")


async def test_a_files_type_does_not_depend_on_the_system(bad_registry, ants):
    for name, kind in (("page.js", "text/javascript"), ("page.css", "text/css")):
        assert (await ants.get(f"static/{name}")).headers["content-type"].startswith(kind)


async def test_only_the_pages_files_are_served(ants):
    for path in ("static/%2e%2e/routes.py", "static/..%2froutes.py", "static/%00", "static/", "static/" + "x" * 999):
        assert (await ants.get(path)).status_code == 404, path


async def test_a_malformed_command_is_refused(served, ants):
    revision = (await ants.revision()).encode()
    commands = [
        b"null",
        b'{"type":"Explode"}',
        b'{"type":"Answer"}',
        b'{"type":"Answer","value":7}',
        b'{"type":"Answer","value":"\\ud800"}',
        b'{"type":"Answer","value":"seven"}',
        b'{"type":"Answer","value":[[1,10,0],11,[11]]}',
        b'{"type":"Answer","value":[[999999999,0,0],1,[]]}',
        b'{"type":"Start","action":{"verb":"fire","words":{"unit":"Z9"}}}',
        b'{"type":"RollForMe","more":' + b"[" * 4000 + b"}",
    ]
    bodies = [b"", b"\xff\xfe", b"[]", *(b'{"revision":"%s","command":%s}' % (revision, each) for each in commands)]
    for body in bodies:
        reply = await ants.post("command", content=body, headers=COMMAND)
        assert reply.status_code in (400, 403, 422) and reply.json()["error"], body
    assert served.session.view().revision == 0


async def test_a_large_request_is_refused_whether_or_not_it_says_its_size(served, ants):
    async def in_pieces():
        for _ in range(9):
            yield b" " * 1024

    for body in (b" " * 8193, in_pieces()):
        reply = await ants.post("command", content=body, headers=COMMAND)
        assert (reply.status_code, reply.json()) == (413, {"error": "That is too long for an answer"})
    assert (await ants.get("detail", headers={"X-Long": "x" * 17_000})).status_code in (400, 431)


async def test_what_is_not_http_gets_a_400(served):
    reader, writer = await connect(served)
    writer.write(b"\x16\x03\x01 hello\r\n\r\n")
    assert (await hung_up(reader, writer)).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize("begun", ["", "GET / HT", "POST /A/command HTTP/1.1\r\n{headers}Content-Length: 9\r\n\r\n["])
async def test_a_request_that_never_ends_is_dropped_and_a_stream_is_not(served, ants, monkeypatch, begun):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.5)
    cookie = "".join(f"Cookie: {name}={value}\r\n" for name, value in ants.cookies.items())
    async with ants.events() as events:
        reader, writer = await connect(served)
        writer.write(begun.format(headers=f"Host: 127.0.0.1:{served.port}\r\nX-Pike: 1\r\n{cookie}").encode())
        assert await hung_up(reader, writer) == b""
        served.renew()
        assert [event async for event in events][-1] == ("end", "renewed")


async def test_a_flood_from_a_stranger_leaves_a_player_their_taps(served, ants, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 4)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    assert [(await ants.get(f"{ants.link}x")).status_code for _ in range(5)] == [401] * 4 + [429]
    assert (await ants.tap(ROLL)).status_code == 200


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_A_DEVICE"])
async def test_a_connection_too_many_is_dropped(served, ants, monkeypatch, limit):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 60)
    monkeypatch.setattr(limits, limit, 1)
    async with ants.events():
        assert await hung_up(*await connect(served)) == b""


async def test_the_oldest_page_gives_way_to_one_too_many(served, ants, monkeypatch):
    monkeypatch.setattr(limits, "PAGES_A_LINK", 1)
    async with ants.events() as old, ants.events() as new:
        assert [event async for event in old][-1] == ("end", "crowded")
        assert (await anext(new))[0] == "view"
        assert served.connected["A"] == 1
