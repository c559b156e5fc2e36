"""A tournament's own words, and a tournament without its names."""

from inuit.base.language import _, later
from inuit.tournament.state import Entrant, Round
from inuit.tournament.tournament import Tournament

PRESENCE = {
    "present": later("present"),
    "sitting-out": later("sits out a round"),
    "absent": later("absent"),
    "withdrawn": later("withdrawn"),
    "removed": later("removed"),
}


def round_title(seated: Round) -> str:
    """What a round is called."""
    return _("Final") if seated.final else _("Round {round}", round=seated.number)


def table_title(seated: Round, table: int) -> str:
    """What a table is called, with its round."""
    return f"{round_title(seated)}, {_('Table {table}', table=table)}"


def marked_label(tournament: Tournament, entrant: Entrant) -> str:
    """What to call an entrant, with a mark if she is not in the room."""
    label = tournament.labels[entrant.number]
    return f"{label} [{_(PRESENCE[entrant.presence])}]" if entrant.is_gone else label
