"""A static site with the results of a day or a season."""
