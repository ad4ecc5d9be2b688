"""`pike share`."""

import signal
import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from pike_tui.common.errors import PikeError
from pike_tui.common.text import printable
from pike_tui.ui.command_line.options import DataDir, open_user_data, warn

if TYPE_CHECKING:
    from pike_tui.services.play.session import MatchSession
    from pike_tui.services.user_data import UserData


def share(
    context: typer.Context,
    host: Annotated[
        str | None,
        typer.Option("--host", metavar="ADDRESS", help="One of this computer's. By default, the likeliest."),
    ] = None,
    port: Annotated[
        int | None, typer.Option("--port", metavar="N", min=0, max=65535, help="0 is any free one.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Serve the unfinished match to phones, with no screen."""
    import asyncio

    user_data = open_user_data(context, data_dir)
    with closing(user_data.open_match(_unfinished(user_data))) as session:
        asyncio.run(_serve(user_data, session, host, port))
    if session.unsaved:
        raise PikeError(f"The last actions are not saved. {session.unsaved}")


def _unfinished(user_data: "UserData") -> str:
    """The one that Home offers."""
    for saved in user_data.saved_matches(unfinished=True):
        if not saved.fault:
            return saved.id
        warn(printable(f"The match {saved.id} cannot be read: {saved.fault}. pike doctor has its backups"))
    raise PikeError("There is no unfinished match to share. Start one in the app first")


async def _serve(user_data: "UserData", session: "MatchSession", host: str | None, port: int | None) -> None:
    import asyncio

    from pike_tui.web.sharing import Sharing
    from pike_tui.web.unattended import Unattended

    sharing, unattended = Sharing(session), Unattended(user_data, session, _tell)
    await sharing.start(host, port)
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(unattended.stop))
    try:
        for seat, link in sharing.links.items():
            print(seat, link, flush=True)
        await unattended.run()
    finally:
        await sharing.stop()


def _tell(news: str) -> None:
    print(f"pike: {printable(news)}", file=sys.stderr, flush=True)
