"""Healing, and getting up again."""
