"""The keys that a player has changed in keys.toml: reading the file, and showing the key that now works."""
