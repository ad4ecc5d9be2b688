"""The tracker of a match on the board."""
