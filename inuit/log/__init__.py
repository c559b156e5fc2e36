"""Sealed append-only streams in memory, a file or SQL. What their events mean is not known here."""
