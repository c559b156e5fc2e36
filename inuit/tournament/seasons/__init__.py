"""Several tournaments as the days of a season: who is who across them, and the standings."""
