"""The guided first game: its scenario, its lessons, and the coach who gives them."""
