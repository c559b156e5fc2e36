"""A day's or a season's results as a site for parents."""
