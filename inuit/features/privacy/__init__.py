"""Erasing a person's name for good, and showing games with colours in the place of names.

An erasure plans again under the writers' lock, and a writer who read a record before it must read
again before adding any text. `erased.py` knows who has been erased. Whatever comes in is held
against that, and `erase_connected` takes what a tournament's new match or game ties to her.
"""
