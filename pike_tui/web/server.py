"""An HTTP server as a guest in someone else's event loop and terminal."""

import asyncio
import errno
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address

import uvicorn
from starlette.types import ASGIApp

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted
from pike_tui.web import limits
from pike_tui.web.guard import HEADERS


class PortTaken(PikeError): ...


def listen(host: str, port: int) -> socket.socket:
    """uvicorn would end the process if it could not bind, so that is done here."""
    try:
        ip = IPv4Address(host)
    except ValueError:
        raise PikeError(
            f"{quoted(host)} is not an address. Give one of this computer's, such as 192.168.1.20"
        ) from None
    if ip.is_unspecified or ip.is_multicast or ip.is_reserved:
        raise PikeError(f"A phone cannot open {host}. Give one of this computer's addresses, such as 192.168.1.20")
    if port not in range(65536):
        raise PikeError(f"There is no port {port}. Ports go up to 65535, and 0 is any free one")
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortTaken(f"Port {port} is in use by another program. Close that, or choose another port") from error
        if error.errno == errno.EACCES:
            raise PortTaken(f"This computer does not let pike use port {port}. Choose one above 1023") from error
        if error.errno == errno.EADDRNOTAVAIL:
            raise PikeError(f"{host} is not one of this computer's addresses. Has the network changed?") from error
        raise PikeError(f"Cannot share on {host}: {error.strerror or error}") from error


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, listening: socket.socket) -> None:
        # With no handler, Python would print uvicorn's complaints about bad requests over the tracker.
        logging.getLogger("uvicorn").handlers = [logging.NullHandler()]
        config = uvicorn.Config(
            app,
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            headers=HEADERS,
            h11_max_incomplete_event_size=limits.HEADER_BYTES,
        )
        super().__init__(config)
        self._serving = asyncio.create_task(self.serve([listening]))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl+C belongs to whoever runs the loop."""
        yield

    async def stop(self) -> None:
        self.should_exit = True
        await asyncio.wait([self._serving], timeout=0.3)
        # A dead phone never takes its last bytes, and would keep the server waiting.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await self._serving
