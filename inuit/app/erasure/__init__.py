"""Erasing a person: who is meant, which texts name them, and keeping those out for good."""
