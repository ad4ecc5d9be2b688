import socket

import pytest

from pike_tui.web import sharing


@pytest.fixture(autouse=True)
def a_port_of_its_own(monkeypatch):
    """Another test, or a real match, could take the usual one between a stop and a start."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        monkeypatch.setattr(sharing, "DEFAULT_PORT", free.getsockname()[1])
