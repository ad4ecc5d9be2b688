"""What a PIKE ruleset holds, and the checks on it."""
