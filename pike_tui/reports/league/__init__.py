"""Reports on a league, its teams and its pilots."""
