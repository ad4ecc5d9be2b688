"""Injuries, advances, repairs and rookies, after a match."""
