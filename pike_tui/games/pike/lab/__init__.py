"""The balance lab: many matches of bot play, and their figures."""
