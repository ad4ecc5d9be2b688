"""Widgets, and ways of drawing, that any screen can use."""
