"""The league screens, for any game."""
