"""The rolls and catches of many games, and whether the dice are unusual."""
