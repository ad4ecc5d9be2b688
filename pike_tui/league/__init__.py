"""Leagues. Only records are stored: the table, careers and damage are worked out from them."""
