"""Typing in a result."""
