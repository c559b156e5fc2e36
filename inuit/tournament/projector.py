"""A tournament's projector: it folds events into entrants and rounds."""

from collections.abc import Iterator, Sequence
from typing import Any

from inuit.base.refusal import Refusal, Unreadable, WrongCall
from inuit.log.chain import Sealed, seal
from inuit.log.codec import Codec, draft_of
from inuit.log.reading import Reading
from inuit.tournament.events import ENGINE, TournamentEvent, days, entrants, results, rounds
from inuit.tournament.events.days import TournamentOpened
from inuit.tournament.state import Holder
from inuit.tournament.tournament import Tournament, is_tournament

_WIDENED = (
    days.SettingsChanged,
    entrants.EntrantListed,
    entrants.PresenceChanged,
    entrants.EntrantPinned,
    rounds.RoundSeated,
    results.TableGameStarted,
    results.SlipEntered,
    results.GameLinked,
)
"""Each version of these only allows more than the last, whose data therefore needs no change."""


def _with_carried(data: dict[str, Any]) -> dict[str, Any]:
    """In version 1, only carrying over matched several entrants in one event."""
    pairs = data.get("pairs")
    return {**data, "carried": isinstance(pairs, list) and len(pairs) > 1}


CODEC = Codec(
    TournamentEvent.declared_in(days, entrants, rounds, results),
    {(model.type, v): dict for model in _WIDENED for v in range(1, model.v)}
    | {(days.EntrantsMatched.type, 1): _with_carried},
)


def begin(opened: TournamentOpened) -> Tournament:
    """A tournament that has no entrants yet."""
    return Tournament(opened, seal([], [draft_of(opened)]))


def evolve(tournament: Tournament, events: Sequence[TournamentEvent]) -> Tournament:
    """The tournament after more events, which are sealed onto its record."""
    after = tournament.copy()
    new = seal(after.events, [draft_of(event) for event in events])
    after.events = [*after.events, *new]
    for event, sealed in zip(events, new, strict=True):
        _fold(after, event, sealed)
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
            event = CODEC.read(sealed)
            event.check(tournament)
            _fold(tournament, event, sealed)
    except Refusal as refusal:
        raise Unreadable.of(refusal.notice).at(seq=sealed["seq"]) from None
    return tournament


def replay(tournament: Tournament) -> Iterator[tuple[Tournament, Sealed, TournamentEvent]]:
    """Each event after the first, with the tournament before it, which changes as this goes on."""
    growing = Tournament(tournament.opened, tournament.events)
    for sealed in tournament.events[1:]:
        yield growing, sealed, (event := CODEC.read(sealed))
        _fold(growing, event, sealed)


def listings_in(tournament: Tournament) -> Iterator[tuple[Holder, Sealed]]:
    """Each event that lists an entrant or mends her details, with the child whom it is about."""
    latecomers: dict[int, str] = {}
    for sealed in tournament.events:
        if sealed["type"] == entrants.EntrantListed.type:
            number = sealed["data"]["entrant"]
            if sealed["data"].get("other_child"):
                latecomers[number] = sealed["hash"]
            yield Holder(tournament.id, number, latecomers.get(number, "")), sealed


def read_tournament(reading: Reading, source: str) -> Tournament:
    """The tournament in what was read from `source`."""
    try:
        return project(reading.sound(source))
    except Refusal as refusal:
        raise reading.placed(refusal, source) from None


def _fold(tournament: Tournament, event: TournamentEvent, sealed: Sealed) -> None:
    event.apply(tournament)
    if isinstance(event, entrants.EntrantListed) and event.other_child:
        earlier = tournament.latecomers.get(event.entrant, ())
        tournament.latecomers[event.entrant] = (*earlier, sealed["hash"])
