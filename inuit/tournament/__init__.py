"""Tournaments: roster, seating and standings, as one more stream in the same log."""
