"""What every part of inuit needs, and what knows no game: refusals, models, text and limits."""
