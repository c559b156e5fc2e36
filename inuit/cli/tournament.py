"""`inuit tournament`. Each of these modules adds its commands to the group as it is imported."""

from inuit.cli import (
    tournament_entrants,
    tournament_opening,
    tournament_results,
    tournament_rounds,
    tournament_standings,
)
from inuit.cli.desk import tournament

__all__ = [
    "tournament",
    "tournament_entrants",
    "tournament_opening",
    "tournament_results",
    "tournament_rounds",
    "tournament_standings",
]
