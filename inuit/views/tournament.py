"""A tournament's own words, and a tournament without its names."""

from functools import lru_cache

from inuit.catalogues import later
from inuit.log.chain import without
from inuit.tournament.projector import project
from inuit.tournament.state import Round
from inuit.tournament.tournament import Tournament
from inuit.views.language import _

PRESENCE = {
    "present": later("present"),
    "sitting-out": later("sits out a round"),
    "absent": later("absent"),
    "withdrawn": later("withdrawn"),
}


def round_title(seated: Round) -> str:
    """What a round is called."""
    return _("Final") if seated.final else _("Round {round}", round=seated.number)


@lru_cache(maxsize=8)
def anonymous_tournament(tournament: Tournament) -> Tournament:
    """The tournament with numbers for names, and without any other text."""
    return project([without(event) for event in tournament.events])
