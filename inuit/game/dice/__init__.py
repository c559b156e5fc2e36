"""Games in which the program rolls: its dice and sea, and playing with them."""
