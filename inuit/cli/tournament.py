"""`inuit tournament`, whose commands are in three files."""

from inuit.cli import tournament_entrants, tournament_results, tournament_rounds
from inuit.cli.desk import tournament

__all__ = ["tournament", "tournament_entrants", "tournament_results", "tournament_rounds"]
