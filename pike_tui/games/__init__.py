"""The games, a folder each, and what shared code may know of one."""
