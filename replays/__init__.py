"""Sample games and lessons. They also pin every released version of the format."""
