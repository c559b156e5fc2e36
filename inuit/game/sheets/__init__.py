"""Sheets: a game as a person types it. docs/sheets.md is the reference."""
