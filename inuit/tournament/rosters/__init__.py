"""Rosters as schools export them and people type them.

`files` gives grids of cells, `tables` finds the headings in one, `columns` chooses what each column
is, and `rows` tells children from the rest. `reader` puts several lists together.
"""
