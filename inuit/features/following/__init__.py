"""Following the store's feed of changes."""
