"""What can be done with a record without knowing first whether it is a game or a tournament."""

from inuit.game.audit import audit_game
from inuit.game.findings import Report
from inuit.game.game import Game
from inuit.log.reading import Reading
from inuit.log.stream import Listing
from inuit.tournament.audit import Games, audit_tournament
from inuit.tournament.tournament import Tournament, is_tournament


def examine(
    reading: Reading, source: str, head: str | None = None, games: Games | None = None
) -> tuple[Report, Listing | None]:
    """Audit a record, and make its listing if it could be rebuilt."""
    folded: Game | Tournament | None
    if is_tournament(reading.events):
        report, folded = audit_tournament(reading, source, head, games)
    else:
        report, folded = audit_game(reading, source, head)
    return report, folded.listing if folded else None


def listing_of(reading: Reading, source: str) -> Listing:
    """A sound record's row in the store's lists."""
    if is_tournament(reading.events):
        return Tournament.of(reading, source).listing
    return Game.of(reading, source, legal=False).listing
