"""Games: their history, projection, sheets, recording, dice, audit and forks."""
