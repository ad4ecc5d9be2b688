"""Choosing a map, editing one, and looking at a match's."""
