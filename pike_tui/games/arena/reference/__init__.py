"""Arena Combat's rules in words."""
