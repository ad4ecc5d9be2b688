"""PIKE's own screens, commands and reports."""
