"""A tournament's projector: it folds events into entrants and rounds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from inuit.base.models import Event
from inuit.base.refusal import Refusal, Unreadable, WrongCall
from inuit.log.chain import Sealed, seal
from inuit.log.codec import draft_of
from inuit.log.reading import Reading
from inuit.tournament import events as ev
from inuit.tournament.checks import check
from inuit.tournament.events import CODEC, ENGINE, EntrantListed, TournamentOpened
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
    match event:
        case ev.SettingsChanged():
            fresh.settings = event.settings
        case EntrantListed() | ev.EntrantRemoved() | ev.PresenceChanged() | ev.EntrantPinned():
            _change_entrant(fresh, event)
        case ev.EntrantsMatched():
            _match(fresh, event)
        case ev.RoundSeated():
            _seat(fresh, event)
        case ev.RoundUnseated():
            _unseat(fresh)
        case ev.EntrantMoved() | ev.SeatsSwapped():
            _change_seats(fresh, event)
        case ev.ClockSet():
            fresh.rounds[-1] = fresh.round()._replace(minutes=event.minutes)
        case ev.TableGameStarted() | ev.SlipEntered() | ev.GameTied() | ev.DisputeSettled():
            _play(fresh, event)
        case ev.TableCleared():
            _clear(fresh, event)
        case ev.TournamentEnded():
            fresh.was_ended = True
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


def _change_entrant(
    fresh: Tournament,
    event: EntrantListed | ev.EntrantRemoved | ev.PresenceChanged | ev.EntrantPinned,
) -> None:
    entrants, number = fresh.entrants, event.entrant
    match event:
        case EntrantListed():
            entrants[number] = listed_entrant(event, entrants.get(number))
        case ev.EntrantRemoved():
            entrants[number] = entrants[number]._replace(presence="removed")
            fresh.rounds[:] = [_with_places(it, {number: None}) for it in fresh.rounds]
        case ev.PresenceChanged():
            entrants[number] = entrants[number]._replace(presence=event.presence)
        case ev.EntrantPinned():
            entrants[number] = entrants[number]._replace(pin=event.table)
    if isinstance(event, EntrantListed | ev.EntrantRemoved):
        vars(fresh).pop("labels", None)  # They are worked out again when next asked for.


def _match(fresh: Tournament, event: ev.EntrantsMatched) -> None:
    own, theirs = (set(side) - {None} for side in zip(*event.pairs, strict=True))
    earlier = fresh.matches.get(event.tournament, ())
    kept = (it for it in earlier if it[0] not in own and it[1] not in theirs)
    fresh.matches[event.tournament] = (*kept, *event.pairs)


def _seat(fresh: Tournament, event: ev.RoundSeated) -> None:
    tables = [Table(number, seats) for number, seats in enumerate(event.tables, 1)]
    resting = frozenset(n for n, it in fresh.entrants.items() if it.presence == "sitting-out")
    seatings = 1
    if event.round == len(fresh.rounds):
        earlier = fresh.rounds.pop()
        for table in filter(lambda it: it.in_play, earlier.tables):
            tables[table.number - 1] = table
        resting, seatings = resting | earlier.resting, earlier.seatings + 1
    resting = resting.difference(*event.tables)
    _change_presence(fresh, resting, "sitting-out", "present")
    fresh.rounds.append(Round(event.round, tuple(tables), event.final, resting, seatings))
    fresh.was_ended = False


def _unseat(fresh: Tournament) -> None:
    """Take back the latest round. Those who sat it out will do so when it is seated again."""
    _change_presence(fresh, fresh.rounds.pop().resting, "present", "sitting-out")
    if fresh.rounds:
        fresh.rounds[-1] = fresh.round()._replace(minutes=None)
    fresh.was_ended = False


def _change_presence(
    fresh: Tournament, numbers: Iterable[int], was: ev.Presence, now: ev.Presence
) -> None:
    for number in numbers:
        if fresh.entrants[number].presence == was:
            fresh.entrants[number] = fresh.entrants[number]._replace(presence=now)


def _change_seats(fresh: Tournament, event: ev.EntrantMoved | ev.SeatsSwapped) -> None:
    if isinstance(event, ev.SeatsSwapped):
        exchange = {event.one: event.other, event.other: event.one}
        fresh.rounds[-1] = _with_places(fresh.round(), exchange)
    else:
        fresh.rounds[-1] = _with_places(fresh.round(), {event.entrant: None})
        table = fresh.table(None, event.table)
        seats = list(table.seats)
        if len(seats) == ev.MOST_AT_A_TABLE:
            seats.remove(next(it for it in seats if fresh.entrants[it].is_gone))
        _put(fresh, event.round, table._replace(seats=(*seats, event.entrant)))
    latest = fresh.round()
    resting = latest.resting.difference(*(table.seats for table in latest.tables))
    fresh.rounds[-1] = latest._replace(resting=resting)


def _with_places(seated: Round, successors: Mapping[int, int | None]) -> Round:
    """The round with others, or nobody, in some entrants' seats at tables that have not begun."""

    def changed(table: Table) -> Table:
        seats = (successors.get(number, number) for number in table.seats)
        return table if table.in_play else table._replace(seats=tuple(filter(None, seats)))

    return seated._replace(tables=tuple(map(changed, seated.tables)))


def _play(
    fresh: Tournament, event: ev.TableGameStarted | ev.SlipEntered | ev.GameTied | ev.DisputeSettled
) -> None:
    _put(fresh, event.round, table := _played(fresh.table(event.round, event.table), event))
    if isinstance(event, ev.GameTied):
        fresh.set_aside.pop(event.game, None)
    elif isinstance(event, ev.TableGameStarted):
        fresh.started[event.game] = event.round, table


def _played(
    table: Table, event: ev.TableGameStarted | ev.SlipEntered | ev.GameTied | ev.DisputeSettled
) -> Table:
    match event:
        case ev.TableGameStarted():
            return table._replace(game=event.game, left_out=event.left_out)
        case ev.SlipEntered():
            overrules = event.corrects and table.record is not None
            return table._replace(
                slip=event, verdict="slip" if overrules else None, record_waits=False
            )
        case ev.GameTied():
            # The organiser's word for the record was about the points that it had then.
            holds = (
                table.verdict == "record" and table.record and table.record.points == event.points
            )
            return table._replace(
                game=event.game,
                record=event,
                verdict="record" if holds else None,
                record_waits=event.waits,
            )
        case ev.DisputeSettled():
            return table._replace(verdict=event.counts)


def _clear(fresh: Tournament, event: ev.TableCleared) -> None:
    table = fresh.table(event.round, event.table)
    if table.game and not event.with_game:
        _put(fresh, event.round, table._replace(slip=None, verdict=None))
        return
    if table.game:
        fresh.set_aside[table.game] = table.number
    # A child who did not play here may have been removed since, or moved to another table.
    others = (it for it in fresh.round(event.round).tables if it is not table)
    free = set(fresh.listed).difference(*(it.players for it in others))
    _put(fresh, event.round, Table(table.number, tuple(it for it in table.seats if it in free)))


def _put(fresh: Tournament, round_number: int, table: Table) -> None:
    seated = fresh.round(round_number)
    tables = list(seated.tables)
    tables[table.number - 1] = table
    fresh.rounds[round_number - 1] = seated._replace(tables=tuple(tables))
