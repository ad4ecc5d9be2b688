"""A league as linked web pages."""
