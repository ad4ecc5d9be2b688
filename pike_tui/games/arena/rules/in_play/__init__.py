"""What the spells on a model, and its own abilities, do while they last."""
