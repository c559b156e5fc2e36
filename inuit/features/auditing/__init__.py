"""Auditing records, archives and saved lessons, one or many at once."""
