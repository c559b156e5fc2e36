"""Finding the turns that meet some conditions, in many games at once."""
