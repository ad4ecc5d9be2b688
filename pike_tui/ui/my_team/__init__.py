"""The player's own team: its panel on Home, its opponents, and the way into its next match."""
