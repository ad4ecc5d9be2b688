"""Each game's front end: its own screens, commands and reports."""
