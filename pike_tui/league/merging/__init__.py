"""Merging two copies of a league, so that either order gives the same league and no result is lost."""
