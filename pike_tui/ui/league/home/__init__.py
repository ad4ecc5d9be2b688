"""A league's own screen."""
