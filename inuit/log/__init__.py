"""Sealed append-only streams, in a file or in SQL. Nothing here knows the game."""
