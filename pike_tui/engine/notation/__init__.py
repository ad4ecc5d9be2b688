"""A match as text, and dice as they are typed."""
