"""PIKE's rules in words."""
