"""Erasing a person's name for good, and showing games with colours in the place of names.

An erasure plans again under the writers' lock, and a writer who read a record before it must read
again before adding any text.
"""
