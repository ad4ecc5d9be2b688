"""The rules that only a match on the board has: placing units, and moving them."""
