"""Erasing a person's name for good, and showing games with colours in the place of names."""
