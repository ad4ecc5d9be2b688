"""Arena Combat's own screens."""
