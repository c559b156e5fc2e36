"""Commands on who sits where, and on a round's clock."""

from collections.abc import Sequence

from pydantic import Field

from inuit.tournament import seating
from inuit.tournament.commands import TournamentCommand, Who
from inuit.tournament.decider import given_a_seat
from inuit.tournament.events import TournamentEvent
from inuit.tournament.events.entrants import PresenceChanged
from inuit.tournament.events.rounds import ClockSet, EntrantMoved, RoundUnseated, SeatsSwapped
from inuit.tournament.state import LONGEST_CLOCK
from inuit.tournament.tournament import Tournament


class Seat(TournamentCommand):
    """Seat the next round or the final, or the latest round `again`."""

    again: bool = False
    final: bool = False

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        return [seating.seat_round(tournament, again=self.again, final=self.final)]


class Unseat(TournamentCommand):
    """Take back the latest round or the final, which nobody has begun."""

    route = "unseatings"

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        return [RoundUnseated(round=tournament.round().number)]


class Move(TournamentCommand):
    """Seat an entrant at a table of the latest round that has room and has not begun.

    At a table of four, a child who is not in the room gives up her chair.
    """

    route = "moves"

    entrant: Who
    table: int

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        moved = EntrantMoved(
            round=tournament.round().number,
            entrant=tournament.find(self.entrant).number,
            table=tournament.table(None, self.table).number,
        )
        return _with_arrivals(tournament, moved)


class Swap(TournamentCommand):
    """Let two entrants change seats in the latest round. One of them may have no seat."""

    one: Who
    other: Who

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        swapped = SeatsSwapped(
            round=tournament.round().number,
            one=tournament.find(self.one).number,
            other=tournament.find(self.other).number,
        )
        return _with_arrivals(tournament, swapped)


class SetClock(TournamentCommand):
    """Give the latest round so many minutes from now on. 0 or null takes its clock away."""

    route = "clock"

    minutes: int | None = Field(ge=0, le=LONGEST_CLOCK)

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        latest = tournament.round()
        if not (self.minutes or latest.minutes):
            return []
        return [ClockSet(round=latest.number, minutes=self.minutes or None)]


def _with_arrivals(
    tournament: Tournament, event: EntrantMoved | SeatsSwapped
) -> list[TournamentEvent]:
    """An absent child who is moved, or is given a seat after having none, has arrived."""
    is_move = isinstance(event, EntrantMoved)
    arrivals = (
        PresenceChanged(entrant=number, presence="present")
        for number in given_a_seat(tournament, event)
        if tournament.entrants[number].presence == "absent"
        and (is_move or not tournament.round().table_of(number))
    )
    return [*arrivals, event]
