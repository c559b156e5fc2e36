"""Adding several days up to a season, and saying who is who on each.

A season is not stored. The one fact that it needs, who is who, is an event of one of two days,
which `tournament/competitors.py` follows. Matching by name stores nothing.
"""
