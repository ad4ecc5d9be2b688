"""Playing a match, at the table or from a script."""
