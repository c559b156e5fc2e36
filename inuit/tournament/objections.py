"""What no command may add to a tournament, though a record that has it still opens.

The decider refuses an event with the first objection, and the audit reports every one.
"""

from collections.abc import Iterator

from inuit.base.models import Event
from inuit.base.refusal import Notice, notice
from inuit.base.text import normalise_name
from inuit.tournament.events import EntrantListed, EntrantMoved, RoundSeated, SeatsSwapped
from inuit.tournament.seating import is_regular
from inuit.tournament.tournament import Tournament


def objections_to(tournament: Tournament, event: Event) -> Iterator[Notice]:
    """What speaks against an event that `checks.check` has let pass."""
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
    """Nobody enters after the final, or a second time."""
    if tournament.rounds and tournament.round().final:
        yield tournament.after_the_final()
    if name := event.personal.get(f"name.{event.entrant}"):
        for known in tournament.listed.values():
            same_class = known.class_number == event.class_number
            if same_class and normalise_name(known.name) == normalise_name(name):
                yield notice("entered-already", name=known.name, number=known.number)
                return
