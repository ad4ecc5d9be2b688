"""The parts of the turn tracker. They draw what a game describes, and know no rules."""
