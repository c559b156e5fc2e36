"""The store's lists of games and tournaments."""
