"""Arena Combat's rules, a module a chapter."""
