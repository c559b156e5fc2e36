"""What several features say or draw: refusals in words, the story of a game, and its board."""
