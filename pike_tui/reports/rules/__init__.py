"""A ruleset as pages to read."""
