"""An HTTP server that runs in its caller's event loop, and leaves the terminal and signals alone."""

import asyncio
import errno
import logging
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted
from pike_tui.web import limits
from pike_tui.web.guard import HEADERS


class PortTaken(PikeError): ...


def listen(host: str, port: int) -> socket.socket:
    """uvicorn would end the process if it could not bind, so that is done here."""
    host = "127.0.0.1" if host == "localhost" else host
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


class _Connection(H11Protocol):
    """Limits idle connections. uvicorn counts one only once it sends a request, and would wait for that for ever."""

    _deadline: asyncio.TimerHandle | None = None

    @property
    def device(self) -> str:
        return self.client[0] if self.client else ""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        same = sum(isinstance(other, _Connection) and other.device == self.device for other in self.connections)
        if len(self.connections) > limits.CONNECTIONS or same > limits.CONNECTIONS_A_DEVICE:
            self.connections.discard(self)
            transport.abort()
            return
        connected = transport.get_extra_info("socket")
        connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if sys.platform == "linux":
            connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, limits.SILENT_SECONDS * 1000)
        self._time_the_request()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._time_the_request()

    def _time_the_request(self) -> None:
        arriving = not self.cycle or self.cycle.more_body or self.cycle.response_complete
        if arriving and not self._deadline:
            self._deadline = self.loop.call_later(limits.REQUEST_SECONDS, self.transport.abort)
        elif self._deadline and not arriving:
            self._deadline.cancel()
            self._deadline = None

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._deadline:
            self._deadline.cancel()


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, listening: socket.socket) -> None:
        # With no handler, Python would print uvicorn's complaints about bad requests over the tracker.
        logging.getLogger("uvicorn").handlers = [logging.NullHandler()]
        config = uvicorn.Config(
            app,
            http=_Connection,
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
