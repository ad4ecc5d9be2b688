"""The `pike` command."""
