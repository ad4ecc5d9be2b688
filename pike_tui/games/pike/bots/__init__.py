"""Bots that play one side of a match on the board."""
