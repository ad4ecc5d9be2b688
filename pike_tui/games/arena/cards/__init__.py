"""Models' cards: what is on one, the samples, and importing them."""
