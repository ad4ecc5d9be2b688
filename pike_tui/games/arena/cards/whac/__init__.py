"""Reading cards from a WHAC file."""
