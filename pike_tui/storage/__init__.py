"""Saved data. The only code that knows TinyDB."""
