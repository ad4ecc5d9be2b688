"""What we draw ourselves, as strokes and labels that any renderer can show."""
