"""Editing a league's rules."""
