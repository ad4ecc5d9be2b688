"""Arena Combat's own screens and commands."""
