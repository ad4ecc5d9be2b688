"""How much the server takes from the network. docs/reference/limits.md states the same figures."""

BODY_BYTES = 8_192
HEADER_BYTES = 16_384
REQUEST_SECONDS = 10
"""How long a request has to arrive in full."""
REQUESTS_A_SECOND = 50
REQUESTS_AT_ONCE = 200
"""The largest burst that one link may send."""
PAGES_A_LINK = 12
CONNECTIONS = 128
CONNECTIONS_A_DEVICE = 64
HEARTBEAT_SECONDS = 2
SILENT_SECONDS = 15
"""A phone that accepts no bytes for this long is disconnected."""
