"""The rules of Kayanak: no input or output, no clock and no randomness."""

ENGINE = 1
"""The version of the rules engine. A record names the one that it was played under."""
