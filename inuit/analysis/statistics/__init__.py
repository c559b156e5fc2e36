"""The rolls and catches of many games: counted, and held against chance."""
