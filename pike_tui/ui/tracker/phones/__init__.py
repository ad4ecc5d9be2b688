"""Sharing the match with the players' phones."""
