"""What any part may need: errors, users' text, and reading files."""
