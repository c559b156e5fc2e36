"""The events of a tournament, each with its check and its effect.

Entrants, rounds and tables are numbers, counted from 1.
"""

from inuit.base.models import Event, PersonalEvent
from inuit.base.refusal import Unreadable
from inuit.tournament.tournament import Tournament

ENGINE = 1
"""The version of the scoring. A tournament names the one that it was run under."""


class TournamentEvent(Event):
    """Something that happened in a tournament."""

    def check(self, tournament: Tournament) -> None:
        """Refuse this event if it makes no sense after what the tournament has so far.

        Reading a record runs this too, so it must never become stricter. A new rule for commands
        belongs in `decider.objections_to`.
        """

    def apply(self, tournament: Tournament) -> None:
        """Change the projector's own copy of a tournament. The event has passed its check."""
        raise NotImplementedError

    def misplaced(self) -> Unreadable:
        """The refusal of an event that no command could have given."""
        return Unreadable("misplaced-event", type=self.type)


class SignedEvent(TournamentEvent, PersonalEvent):
    """Something that a person decided. Personal: perhaps `by` and `reason`."""

    may_have = "reason|by"
