"""What clients are shown of a match on the board."""
