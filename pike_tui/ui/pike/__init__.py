"""Screens that only PIKE has."""
