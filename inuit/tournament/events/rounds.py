"""The events of who sits where, and of a round's clock."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from inuit.base.refusal import Refusal, WrongCall
from inuit.tournament.events import SignedEvent
from inuit.tournament.state import LONGEST_CLOCK, MOST_AT_A_TABLE, Number, Presence, Round, Table
from inuit.tournament.tournament import Tournament


class RoundSeated(SignedEvent):
    """The entrants at each table, in seat order: of the next round, or of the latest once more."""

    type = "round_seated"
    v = 2
    round: Number
    tables: tuple[
        Annotated[tuple[Number, ...], Field(min_length=2, max_length=MOST_AT_A_TABLE)], ...
    ] = Field(min_length=1)
    final: bool = False

    def check(self, tournament: Tournament) -> None:
        seated = [tournament.entrant(number).number for table in self.tables for number in table]
        if len(set(seated)) < len(seated) or self.round - len(tournament.rounds) not in (0, 1):
            raise self.misplaced()
        if self.round > len(tournament.rounds):
            tournament.require_next_round()
            return
        for table in tournament.round().tables:
            if self.tables[table.number - 1 : table.number] != (table.seats,):
                _require_not_begun(table)

    def apply(self, tournament: Tournament) -> None:
        tables = [Table(number, seats) for number, seats in enumerate(self.tables, 1)]
        entrants, seatings = tournament.entrants.values(), 1
        resting = frozenset(
            entrant.number for entrant in entrants if entrant.presence == "sitting-out"
        )
        if self.round == len(tournament.rounds):
            earlier = tournament.rounds.pop()
            for table in earlier.tables:
                if table.in_play:
                    tables[table.number - 1] = table
            resting, seatings = resting | earlier.resting, earlier.seatings + 1
        resting = resting.difference(*self.tables)
        _change_presence(tournament, resting, "sitting-out", "present")
        tournament.rounds.append(Round(self.round, tuple(tables), self.final, resting, seatings))
        tournament.was_ended = False


class RoundUnseated(SignedEvent):
    """The latest round, which nobody has begun, is taken back."""

    type = "round_unseated"
    round: Number

    def check(self, tournament: Tournament) -> None:
        if begun := [table.number for table in _latest(tournament, self).tables if table.in_play]:
            raise Refusal("round-has-begun", items=begun)

    def apply(self, tournament: Tournament) -> None:
        # Those who sat it out will do so when it is seated again.
        _change_presence(tournament, tournament.rounds.pop().resting, "present", "sitting-out")
        if tournament.rounds:
            tournament.rounds[-1] = tournament.round()._replace(minutes=None)
        tournament.was_ended = False


class EntrantMoved(SignedEvent):
    """An entrant takes a further seat at a table of the latest round that has not begun.

    At a table of four, the first who is absent or has withdrawn loses hers.
    """

    type = "entrant_moved"
    round: Number
    entrant: Number
    table: Number

    def check(self, tournament: Tournament) -> None:
        latest, table = _latest(tournament, self), tournament.table(None, self.table)
        if _table_to_leave(tournament, latest, self.entrant) is table:
            raise WrongCall("nothing-to-swap")
        _require_not_begun(table)
        if not tournament.has_room_at(table):
            raise Refusal("table-full", table=table.number)

    def apply(self, tournament: Tournament) -> None:
        tournament.rounds[-1] = tournament.round().with_places({self.entrant: None})
        table = tournament.table(None, self.table)
        seats = list(table.seats)
        if len(seats) == MOST_AT_A_TABLE:
            seats.remove(next(number for number in seats if tournament.entrants[number].is_gone))
        tournament.put_table(self.round, table._replace(seats=(*seats, self.entrant)))
        _end_rest_of_the_seated(tournament)


class SeatsSwapped(SignedEvent):
    """Two entrants take each other's place in the latest round. One may have had no seat."""

    type = "seats_swapped"
    round: Number
    one: Number
    other: Number

    def check(self, tournament: Tournament) -> None:
        latest = _latest(tournament, self)
        tables = [_table_to_leave(tournament, latest, number) for number in (self.one, self.other)]
        if self.one == self.other or not any(tables):
            raise WrongCall("nothing-to-swap")

    def apply(self, tournament: Tournament) -> None:
        exchange = {self.one: self.other, self.other: self.one}
        tournament.rounds[-1] = tournament.round().with_places(exchange)
        _end_rest_of_the_seated(tournament)


class ClockSet(SignedEvent):
    """The latest round has this many minutes from the event's time on; with null, no clock."""

    type = "clock_set"
    round: Number
    minutes: Annotated[int, Field(ge=1, le=LONGEST_CLOCK)] | None

    def check(self, tournament: Tournament) -> None:
        if not _latest(tournament, self).missing and self.minutes:
            raise Refusal("round-is-over")

    def apply(self, tournament: Tournament) -> None:
        tournament.rounds[-1] = tournament.round()._replace(minutes=self.minutes)


def _latest(
    tournament: Tournament, event: RoundUnseated | EntrantMoved | SeatsSwapped | ClockSet
) -> Round:
    """The latest round, which is the only one that such an event may name."""
    if (latest := tournament.round()).number != event.round:
        raise event.misplaced()
    return latest


def _table_to_leave(tournament: Tournament, seated: Round, entrant: int) -> Table | None:
    """An entrant's table, if she has one. One that has begun with her is refused."""
    if table := seated.table_of(tournament.entrant(entrant).number):
        _require_not_begun(table)
    return table


def _require_not_begun(table: Table) -> None:
    if table.in_play:
        raise Refusal("table-in-play", table=table.number)


def _change_presence(
    tournament: Tournament, numbers: Iterable[int], was: Presence, now: Presence
) -> None:
    for number in numbers:
        if tournament.entrants[number].presence == was:
            tournament.entrants[number] = tournament.entrants[number]._replace(presence=now)


def _end_rest_of_the_seated(tournament: Tournament) -> None:
    """Whoever has been given a seat in the latest round no longer sits it out."""
    latest = tournament.round()
    resting = latest.resting.difference(*(table.seats for table in latest.tables))
    tournament.rounds[-1] = latest._replace(resting=resting)
