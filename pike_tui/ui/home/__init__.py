"""Home, and the screens that belong to no match or league."""
