"""Leader boards and the hall of fame."""
