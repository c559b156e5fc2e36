"""What can be asked of a tournament. Each command is declared once, with how it is decided.

The same model is the decider's input and the body of the command's route.
"""

from collections.abc import Sequence
from typing import Annotated, ClassVar, NamedTuple, SupportsInt, TypeAlias

from pydantic import BeforeValidator

from inuit.base.models import Input
from inuit.base.refusal import notice
from inuit.base.text import LONGEST_NAME, tidy
from inuit.tournament.events import SignedEvent, TournamentEvent
from inuit.tournament.tournament import Tournament


def _name_or_number(given: object) -> object:
    if isinstance(given, bool) or not isinstance(given, str | SupportsInt):
        raise ValueError(notice("not-a-child"))
    return given


Who: TypeAlias = Annotated[int | str, BeforeValidator(_name_or_number)]
"""An entrant by her number, or by her name as someone typed it."""


class TournamentCommand(Input):
    """A change that someone asks for."""

    route: ClassVar[str | None] = None
    """The last part of the path at which the service takes this command as it is."""

    @property
    def needs_reason(self) -> bool:
        """Whether its author must say why, as it overrules something that was recorded."""
        return False

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        """The events that it asks for, not yet checked or signed; none if it changes nothing."""
        raise NotImplementedError


class Author(NamedTuple):
    """Who makes a change, and why."""

    by: str | None = None
    reason: str | None = None

    def sign(self, *events: TournamentEvent) -> list[TournamentEvent]:
        """The events, with these personal texts in each that is of a kind that is signed."""
        texts = {"reason": tidy(self.reason or ""), "by": tidy(self.by or "", LONGEST_NAME)}
        signature = {key: text for key, text in texts.items() if text}
        return [
            event.model_copy(update={"personal": event.personal | signature})
            if isinstance(event, SignedEvent)
            else event
            for event in events
        ]
