"""What might have been: a game's review, two games compared, and simulations of a ruleset."""
