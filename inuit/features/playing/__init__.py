"""Games in which the program rolls the dice, among people and bots."""
