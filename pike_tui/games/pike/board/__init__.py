"""Maps: where the buildings, roofs and stations stand."""
