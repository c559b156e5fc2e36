"""A tournament's decider: given a tournament and a command, the events that follow, or a refusal.

Nothing here reads or writes. An entrant is given by number, or by name as someone typed it.
"""

from inuit.tournament.decider.allowing import Signature, Who, allow, signature, signed, signed_by
from inuit.tournament.decider.days import carry_over, match
from inuit.tournament.decider.entrants import (
    amend,
    change_settings,
    check_in,
    enter,
    enter_late,
    open_tournament,
    pin,
    remove,
    set_presence,
)
from inuit.tournament.decider.results import (
    clear,
    enter_slip,
    follow_game,
    settle,
    start_game,
    tie_game,
)
from inuit.tournament.decider.rounds import end, move, seat, set_clock, swap, unseat

__all__ = [
    "Signature",
    "Who",
    "allow",
    "amend",
    "carry_over",
    "change_settings",
    "check_in",
    "clear",
    "end",
    "enter",
    "enter_late",
    "enter_slip",
    "follow_game",
    "match",
    "move",
    "open_tournament",
    "pin",
    "remove",
    "seat",
    "set_clock",
    "set_presence",
    "settle",
    "signature",
    "signed",
    "signed_by",
    "start_game",
    "swap",
    "tie_game",
    "unseat",
]
