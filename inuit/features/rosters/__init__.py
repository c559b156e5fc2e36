"""Showing what was understood of a school's lists of children, before a tournament is opened."""
