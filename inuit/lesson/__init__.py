"""A lesson: a game with its forks, as a tree and as a document. Pure."""
