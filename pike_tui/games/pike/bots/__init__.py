"""Bots that play PIKE, and the lab that measures their matches."""
