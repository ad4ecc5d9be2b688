"""What a beast's fury leads to: a frenzy, and reaving."""
