"""PIKE's rules, a module a chapter."""
