"""Rules as data: reading a ruleset, and the parts that every game's has."""
