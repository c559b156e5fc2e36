"""Backing the store up, and putting a backup in its place."""
