"""Exact odds, worked out from the rules themselves."""
