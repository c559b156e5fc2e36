"""A tournament's projector: it folds events into entrants and rounds."""

from collections.abc import Iterator, Sequence

from inuit.log.chain import Sealed, seal
from inuit.log.codec import draft_of
from inuit.log.reading import Reading
from inuit.models import Event
from inuit.refusal import Refusal, Unreadable, WrongCall
from inuit.tournament.checks import check
from inuit.tournament.events import (
    CODEC,
    ENGINE,
    EntrantListed,
    EntrantPinned,
    GameTied,
    PresenceChanged,
    RoundSeated,
    SettingsChanged,
    SlipEntered,
    TableGameStarted,
    TournamentOpened,
)
from inuit.tournament.state import Entrant, Round, Table
from inuit.tournament.tournament import Tournament, is_tournament

_MOST_FORMER_NAMES = 20


def begin(opened: TournamentOpened) -> Tournament:
    """A tournament that has no entrants yet."""
    return Tournament(opened, seal([], [draft_of(opened)]))


def evolve(tournament: Tournament, events: Sequence[Event]) -> Tournament:
    """The tournament after more events, which are sealed onto its record."""
    after = tournament.copy()
    for event in events:
        apply(after, event)
    after.events = [*after.events, *seal(after.events, [draft_of(event) for event in events])]
    return after


def project(events: Sequence[Sealed]) -> Tournament:
    """The tournament in a record's events. One that no command could have added is refused."""
    if not is_tournament(events):
        raise WrongCall("not-a-tournament")
    sealed = events[0]
    try:
        opened = CODEC.read(sealed)
        assert isinstance(opened, TournamentOpened)
        if opened.engine > ENGINE:
            raise Unreadable("newer-engine", found=opened.engine, known=ENGINE)
        tournament = Tournament(opened, events)
        for sealed in events[1:]:
            check(tournament, event := CODEC.read(sealed))
            apply(tournament, event)
    except Refusal as refusal:
        raise Unreadable.of(refusal.notice).at(seq=sealed["seq"]) from None
    return tournament


def replay(tournament: Tournament) -> Iterator[tuple[Tournament, Sealed, Event]]:
    """Each event after the first, with the tournament before it. That is one object, changing."""
    growing = Tournament(tournament.opened, tournament.events)
    for sealed in tournament.events[1:]:
        yield growing, sealed, (event := CODEC.read(sealed))
        apply(growing, event)


def read_tournament(reading: Reading, source: str) -> Tournament:
    """The tournament in what was read from `source`."""
    try:
        return project(reading.sound(source))
    except Refusal as refusal:
        raise reading.placed(refusal, source) from None


def apply(fresh: Tournament, event: Event) -> None:
    """Change a fresh copy by one event that has been checked."""
    entrants = fresh.entrants
    match event:
        case SettingsChanged():
            fresh.settings = event.settings
        case EntrantListed():
            entrants[event.entrant] = listed_entrant(event, entrants.get(event.entrant))
            vars(fresh).pop("labels", None)  # They are worked out again when next asked for.
        case PresenceChanged():
            entrants[event.entrant] = entrants[event.entrant]._replace(presence=event.presence)
        case EntrantPinned():
            entrants[event.entrant] = entrants[event.entrant]._replace(pin=event.table)
        case RoundSeated():
            _seat(fresh, event)
        case TableGameStarted() | SlipEntered() | GameTied():
            seated = fresh.round(event.round)
            tables = list(seated.tables)
            tables[event.table - 1] = _played(tables[event.table - 1], event)
            fresh.rounds[event.round - 1] = seated._replace(tables=tuple(tables))
        case _:
            raise Unreadable("misplaced-event", type=event.type)


def listed_entrant(event: EntrantListed, known: Entrant | None) -> Entrant:
    """The entrant whom an event lists, who may be `known` under other details."""
    texts, number = event.personal, event.entrant
    entrant = Entrant(
        number,
        texts.get(f"name.{number}"),
        event.class_number,
        texts.get("class"),
        event.group_number,
        texts.get("group"),
    )
    if known is None:
        return entrant
    former = tuple(dict.fromkeys((known.given_name, *known.former_names)))[:_MOST_FORMER_NAMES]
    return entrant._replace(presence=known.presence, pin=known.pin, former_names=former)


def _seat(fresh: Tournament, event: RoundSeated) -> None:
    tables = [Table(number, seats) for number, seats in enumerate(event.tables, 1)]
    resting = frozenset(n for n, it in fresh.entrants.items() if it.presence == "sitting-out")
    seatings = 1
    if event.round == len(fresh.rounds):
        earlier = fresh.rounds.pop()
        for table in filter(lambda it: it.in_play, earlier.tables):
            tables[table.number - 1] = table
        resting, seatings = resting | earlier.resting, earlier.seatings + 1
    resting = resting.difference(*event.tables)
    for number in resting:
        if fresh.entrants[number].presence == "sitting-out":
            fresh.entrants[number] = fresh.entrants[number]._replace(presence="present")
    fresh.rounds.append(Round(event.round, tuple(tables), event.final, resting, seatings))


def _played(table: Table, event: TableGameStarted | SlipEntered | GameTied) -> Table:
    if isinstance(event, TableGameStarted):
        return table._replace(game=event.game)
    if isinstance(event, SlipEntered):
        return table._replace(slip=event, overruled=event.corrects and table.record is not None)
    return table._replace(game=event.game, record=event, overruled=False)
