"""Decisions on who sits where, on a round's clock, and on the end of the day."""

from inuit.base.models import Event
from inuit.tournament import events, seating
from inuit.tournament.decider.allowing import Who, allow
from inuit.tournament.objections import given_a_seat
from inuit.tournament.tournament import Tournament


def seat(tournament: Tournament, *, again: bool = False, final: bool = False) -> list[Event]:
    """Seat the next round or the final, or the latest round once more."""
    return allow(tournament, seating.seat_round(tournament, again=again, final=final))


def unseat(tournament: Tournament) -> list[Event]:
    """Take back the latest round or the final, if nobody has begun it."""
    return allow(tournament, events.RoundUnseated(round=tournament.round().number))


def move(tournament: Tournament, who: Who, table: int) -> list[Event]:
    """Give an entrant a seat at a table of the latest round that has room and has not begun.

    At a table of four, a child who is not in the room gives up her chair.
    """
    moved = events.EntrantMoved(
        round=tournament.round().number,
        entrant=tournament.find(who).number,
        table=tournament.table(None, table).number,
    )
    return _with_arrivals(tournament, moved)


def swap(tournament: Tournament, one: Who, other: Who) -> list[Event]:
    """Let two entrants change seats in the latest round. One of them may have no seat."""
    swapped = events.SeatsSwapped(
        round=tournament.round().number,
        one=tournament.find(one).number,
        other=tournament.find(other).number,
    )
    return _with_arrivals(tournament, swapped)


def set_clock(tournament: Tournament, minutes: int | None) -> list[Event]:
    """Give the latest round so many minutes from now on, or with None take its clock away."""
    latest = tournament.round()
    if not (minutes or latest.minutes):
        return []
    return allow(tournament, events.ClockSet(round=latest.number, minutes=minutes))


def end(tournament: Tournament) -> list[Event]:
    """End the day without a final, unless it is over already."""
    return [] if tournament.is_over else allow(tournament, events.TournamentEnded())


def _with_arrivals(
    tournament: Tournament, event: events.EntrantMoved | events.SeatsSwapped
) -> list[Event]:
    """An absent child who is moved, or is given a seat after having none, has arrived."""
    is_move = isinstance(event, events.EntrantMoved)
    arrivals = (
        events.PresenceChanged(entrant=number, presence="present")
        for number in given_a_seat(tournament, event)
        if tournament.entrants[number].presence == "absent"
        and (is_move or not tournament.round().table_of(number))
    )
    return allow(tournament, *arrivals, event)
