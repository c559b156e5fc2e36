"""Rulesets by name: keeping them, entering a box, and printing its board and ice paper."""
