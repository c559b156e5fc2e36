"""A tournament's decider: given a tournament and a command, the events that follow, or a refusal.

Nothing here reads or writes.
"""

from collections.abc import Iterator

from inuit.base.models import Event
from inuit.base.refusal import Notice, Refusal, WrongCall, notice
from inuit.base.text import normalise_name, tidy
from inuit.tournament.commands import Author, TournamentCommand
from inuit.tournament.events import TournamentEvent
from inuit.tournament.events.entrants import EntrantListed
from inuit.tournament.events.rounds import EntrantMoved, RoundSeated, SeatsSwapped
from inuit.tournament.seating import is_regular
from inuit.tournament.tournament import Tournament


def decide(
    tournament: Tournament, command: TournamentCommand, author: Author
) -> list[TournamentEvent]:
    """The signed events of a command, provided that they are allowed."""
    if command.needs_reason and not tidy(author.reason or ""):
        raise WrongCall("no-reason")
    return allow(tournament, *author.sign(*command.decide(tournament)))


def allow(tournament: Tournament, *events: TournamentEvent) -> list[TournamentEvent]:
    """These events, provided that each may follow those before it."""
    trial = tournament.copy()
    for event in events:
        event.check(trial)
        for objection in objections_to(trial, event):
            raise Refusal.of(objection)
        event.apply(trial)
    return list(events)


def objections_to(tournament: Tournament, event: Event) -> Iterator[Notice]:
    """Why no command may add an event that passes its `check`. A record with it still loads.

    The decider refuses with the first objection, and the audit reports every one.
    """
    match event:
        # Until the first round, nothing tells a late entrant from a row of the roster.
        case EntrantListed() if tournament.rounds and event.entrant not in tournament.entrants:
            yield from objections_to_late_entrant(tournament, event)
        case RoundSeated() if not is_regular(tournament, event):
            yield notice("irregular-seating", round=event.round)
        case EntrantMoved() | SeatsSwapped():
            for number in given_a_seat(tournament, event):
                if tournament.entrants[number].presence == "withdrawn":
                    yield notice("has-withdrawn", name=tournament.labels[number])


def given_a_seat(tournament: Tournament, event: EntrantMoved | SeatsSwapped) -> list[int]:
    """The entrants to whom an event gives a seat that they did not have."""
    if isinstance(event, EntrantMoved):
        return [event.entrant]
    pairs = ((event.one, event.other), (event.other, event.one))
    return [number for number, other in pairs if tournament.round().table_of(other)]


def objections_to_late_entrant(tournament: Tournament, event: EntrantListed) -> Iterator[Notice]:
    """Why a late entrant is refused: the final is seated, or she is listed already."""
    if tournament.rounds and tournament.round().final:
        yield tournament.after_the_final()
    if name := event.personal.get(f"name.{event.entrant}"):
        for known in tournament.listed.values():
            same_class = known.class_number == event.class_number
            if same_class and normalise_name(known.name) == normalise_name(name):
                yield notice("entered-already", name=known.name, number=known.number)
                return
