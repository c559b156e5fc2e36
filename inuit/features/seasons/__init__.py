"""Adding several days up to a season, and saying who is who on each."""
