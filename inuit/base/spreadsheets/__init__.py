"""Spreadsheets as they look on a screen, whichever program saved them."""
