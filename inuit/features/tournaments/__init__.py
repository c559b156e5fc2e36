"""Running one tournament day, from its roster to its standings and certificates."""
