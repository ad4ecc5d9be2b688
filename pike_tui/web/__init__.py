"""Serving a match in play to phones on the same network."""
