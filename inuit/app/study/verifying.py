"""The audit of a lesson's line."""

from inuit.game.audit import report_on_game
from inuit.game.findings import Report, read_head
from inuit.game.game import Game
from inuit.game.remembering import remembered_with_game
from inuit.log.reading import Reading


@remembered_with_game
def audit_line(game: Game, head: str | None = None) -> Report:
    """The report that its record would get. Its chain was verified when the lesson was read."""
    reading = Reading(list(game.events), range(1, len(game.events) + 1))
    return report_on_game(reading, "", game, [], None if head is None else read_head(head))
