"""`inuit tournament`. Each of these modules adds its commands to the group as it is imported."""

from inuit.cli.tournament import entrants, opening, results, rounds, sheets, standings
from inuit.cli.tournament.group import tournament

__all__ = ["entrants", "opening", "results", "rounds", "sheets", "standings", "tournament"]
