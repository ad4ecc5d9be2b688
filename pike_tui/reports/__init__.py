"""Documents, and the ways to render them."""
