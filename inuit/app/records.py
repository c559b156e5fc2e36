"""What can be done with a record without knowing first which kind it is."""

from inuit.game.audit import audit_game
from inuit.game.findings import Report
from inuit.game.game import Game
from inuit.log.reading import Reading
from inuit.log.stream import Listing


def examine(
    reading: Reading, source: str, head: str | None = None
) -> tuple[Report, Listing | None]:
    """Audit a record, and make its listing if it could be rebuilt."""
    report, game = audit_game(reading, source, head)
    return report, game.listing if game else None


def listing_of(reading: Reading, source: str) -> Listing:
    """A sound record's row in the store's lists."""
    return Game.of(reading, source, legal=False).listing
