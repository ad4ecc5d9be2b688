"""pike: a table companion for tabletop mech arena games."""
