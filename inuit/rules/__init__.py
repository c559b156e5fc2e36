"""The rules of Kayanak: no input or output, no clock and no randomness.

A rule calls `foul` for a broken rule, and raises only for what cannot be. So one function serves
play, where the referee raises, and rulings and audits, where it takes notes.

A rule judges, and then has its effect, which is a function of its own that takes a hole. Playouts
choose only among legal holes, so they call just the effects.

A rule changes the position that it is given, so its caller hands it a copy: `engine.apply` for
each event, the projector for each entry, and a playout once.
"""

ENGINE = 1
"""The version of the rules engine. A record names the one that it was played under."""
