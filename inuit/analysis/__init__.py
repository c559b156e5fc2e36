"""Bots, odds, review and simulation, all on the one rules engine."""
