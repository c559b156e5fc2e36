"""The commands that ask for lines or keys in a terminal."""
