"""A tournament's history: what was changed, when, by whom and why."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pydantic import Field

from inuit.base.language import _, listed
from inuit.base.models import Event
from inuit.base.text import printable, spaced
from inuit.features.tournaments.words import PRESENCE, round_title, settings_in_words, table_title
from inuit.log.chain import Sealed, texts_of
from inuit.tournament.corrections import CorrectionLog, details_of, mishaps, replaced_by
from inuit.tournament.events.days import (
    EntrantsMatched,
    MatchLeftOpen,
    SettingsChanged,
    TournamentEnded,
)
from inuit.tournament.events.entrants import EntrantListed, EntrantPinned, PresenceChanged
from inuit.tournament.events.results import GameLinked, SlipEntered, TableGameStarted
from inuit.tournament.events.rounds import ClockSet, RoundSeated, SeatsSwapped
from inuit.tournament.projector import replay
from inuit.tournament.tournament import Tournament
from inuit.views import words
from inuit.views.refusals import sentence
from inuit.views.typed import TypedView


class ChangeView(TypedView):
    """One change of a tournament."""

    seq: int
    at: str = Field(description="When, in UTC.")
    what: str
    by: str | None
    reason: str | None


class HistoryView(TypedView):
    """Changes of a tournament, oldest first."""

    changes: list[ChangeView]


class _Said(NamedTuple):
    """What one event says. Like events that follow each other are told as one, with all `names`."""

    sealed: Sealed
    text: str
    names: tuple[str, ...] = ()


def history_view(tournament: Tournament, after: int = 0) -> HistoryView:
    """A tournament's changes, except those of its first `after` events."""
    said = (_said(*step) for step in replay(tournament) if step[1]["seq"] > after)
    changes = []
    for _key, run in groupby(said, _told_together):
        first, *others = run
        names = [name for said in (first, *others) for name in said.names]
        what = f"{first.text}: {listed(names)}." if names else first.text
        changes.append(
            ChangeView(
                seq=first.sealed["seq"], at=first.sealed["at"], what=what, **_author(first.sealed)
            )
        )
    return HistoryView(changes=changes)


def _told_together(said: _Said) -> object:
    sealed = said.sealed
    return (said.text, sealed["at"][:16], _author(sealed)) if said.names else sealed["seq"]


def _author(sealed: Sealed) -> dict[str, str | None]:
    texts = texts_of(sealed)
    by, reason = (
        printable(texts[key] or _("(erased)")) if key in texts else None for key in ("by", "reason")
    )
    return {"by": by and words.author(by), "reason": reason and words.reason(reason)}


def _said(before: Tournament, sealed: Sealed, event: Event) -> _Said:
    match event:
        case EntrantListed() if event.entrant not in before.entrants:
            return _Said(sealed, _("Entered"), (event.as_entrant(None).spoken_name,))
        case PresenceChanged():
            text = _("Marked as {presence}", presence=_(PRESENCE[event.presence]))
            return _Said(sealed, text, (before.labels[event.entrant],))
    sentences = [
        *_of_entrants(before, event),
        *_of_rounds(before, event),
        *_of_tables(before, event),
    ]
    return _Said(sealed, " ".join([*sentences, *map(sentence, mishaps(before, event))]))


def _of_entrants(before: Tournament, event: Event) -> Iterator[str]:
    match event:
        case SettingsChanged():
            yield from settings_in_words(event.settings)
        case EntrantListed():
            known = before.entrants[event.entrant]
            was, now = details_of(known), details_of(event.as_entrant(known))
            yield _('"{was}" was corrected to "{now}".', was=was, now=now)
            if event.other_child:
                yield _("This is another child.")
        case EntrantsMatched():
            yield from _of_matches(before, event)
        case MatchLeftOpen():
            name = before.labels[event.entrant]
            yield _("{name} may be entrant {number} of another day.", name=name, number=event.other)
        case EntrantPinned(table=None):
            yield _("{name} is not pinned.", name=before.labels[event.entrant])
        case EntrantPinned():
            name = before.labels[event.entrant]
            yield _("{name} is pinned to table {table}.", name=name, table=event.table)


def _of_matches(before: Tournament, event: EntrantsMatched) -> Iterator[str]:
    own, theirs = event.pairs[0]
    if event.carried and before.carried:
        yield _("Children who are known from a day before that one: {n}.", n=len(event.pairs))
    elif event.carried:
        yield _("Carried over from an earlier day: {n} children.", n=len(event.pairs))
    elif own is None:
        yield _("Entrant {number} of another day is nobody on this list.", number=theirs)
    elif theirs is None:
        yield _("{name} is nobody on the list of another day.", name=before.labels[own])
    else:
        yield _(
            "{name} is entrant {number} of another day.", name=before.labels[own], number=theirs
        )


def _of_rounds(before: Tournament, event: Event) -> Iterator[str]:
    match event:
        case RoundSeated() if event.round == len(before.rounds):
            yield _("{round}: the seats were changed.", round=round_title(before.round()))
        case RoundSeated(final=True):
            yield _("The final was seated.")
        case RoundSeated():
            yield _("Round {round} was seated.", round=event.round)
        case SeatsSwapped() if all(map(before.round().table_of, (event.one, event.other))):
            names = {"one": before.labels[event.one], "other": before.labels[event.other]}
            yield _("{one} and {other} swapped seats.", **names)
        case ClockSet(minutes=None):
            yield _("The clock was taken away.")
        case ClockSet():
            yield _("The clock was started. Minutes: {n}.", n=event.minutes)
        case TournamentEnded():
            yield _("The day was ended without a final.")


def _of_tables(before: Tournament, event: Event) -> Iterator[str]:
    if not isinstance(event, TableGameStarted | SlipEntered | GameLinked):
        return
    table = before.table(event.round, event.table)
    where = table_title(before.round(event.round), event.table)
    if isinstance(event, TableGameStarted):
        yield _("{where}: a scribe began to record.", where=where)
        return
    pairs = zip(table.seats, event.points, strict=True)
    points = ", ".join(f"{before.labels[number]} {spaced([own])}" for number, own in pairs)
    if isinstance(event, SlipEntered):
        yield _("{where}: the slip says {points}.", where=where, points=points)
    else:
        yield _("{where}: the record gives {points}.", where=where, points=points)
    if event.corrects and (replaced := replaced_by(event, table)):
        yield _("Before, it was {points}.", points=spaced(replaced.points))


def tournament_details(tournament: Tournament) -> Iterator[tuple[int, str]]:
    """For the log: the tables of each seating, and what each correction took out and put in."""
    corrections = CorrectionLog()
    for before, sealed, event in replay(tournament):
        for number, seats in enumerate(event.tables, 1) if isinstance(event, RoundSeated) else ():
            players = ", ".join(f"{entrant} {before.entrants[entrant].name}" for entrant in seats)
            yield sealed["seq"], f"{_('Table {table}', table=number)}: {players}"
        for change in corrections.take(before, sealed, event):
            for sign, key in (("-", "was"), ("+", "now")):
                if change.values.get(key):
                    yield sealed["seq"], f"{sign} {change.values[key]}"
