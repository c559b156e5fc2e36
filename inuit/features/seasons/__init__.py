"""Adding several days up to a season, and saying who is who on each.

A season is not stored. That entrants of two days are one child is an event in one of those days,
and `tournament/competitors.py` follows these events. A match by name is a proposal, which
`tournament/matching.py` records before the name changes or goes.
"""
