"""Files that users bring in and take away."""
