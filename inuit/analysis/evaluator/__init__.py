"""A small learned guess at who will win, for playouts that are cut short.

It only saves time: it ends short playouts, and says nothing outside the ranges that it was fitted
to. What a review says of a key turn always comes from full playouts.
"""
