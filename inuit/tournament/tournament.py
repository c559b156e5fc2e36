"""A tournament: its sealed events, folded, with each one checked against what came before."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from inuit.log.chain import Sealed, head_of, seal
from inuit.log.codec import draft_of
from inuit.log.reading import Reading
from inuit.log.stream import Listing
from inuit.models import Event
from inuit.refusal import Refusal, Unreadable, WrongCall
from inuit.rules.position import Position
from inuit.text import LONGEST_NAME, normalise_name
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


def is_tournament(events: Sequence[Sealed]) -> bool:
    """Whether a record is a tournament's."""
    return bool(events) and events[0]["type"] == TournamentOpened.type


class Tournament:
    """A tournament never changes: adding events to it gives another."""

    def __init__(self, opened: TournamentOpened, events: Sequence[Sealed] = ()) -> None:
        if opened.engine > ENGINE:
            raise Unreadable("newer-engine", found=opened.engine, known=ENGINE)
        self.opened, self.settings = opened, opened.settings
        self.events = events or seal([], [draft_of(opened)])
        self.entrants: dict[int, Entrant] = {}
        self.rounds: list[Round] = []

    @classmethod
    def fold(cls, events: Sequence[Sealed]) -> Tournament:
        """The tournament in these events. One that makes no sense is refused, at its `seq`."""
        if not is_tournament(events):
            raise WrongCall("not-a-tournament")
        sealed = events[0]
        try:
            opened = CODEC.read(sealed)
            assert isinstance(opened, TournamentOpened)
            tournament = cls(opened, events)
            for sealed in events[1:]:
                tournament._take(CODEC.read(sealed))
        except Refusal as refusal:
            raise Unreadable(refusal.code, **refusal.values).at(line=sealed["seq"]) from None
        return tournament

    @classmethod
    def of(cls, reading: Reading, source: str) -> Tournament:
        """The tournament in what was read from `source`."""
        try:
            return cls.fold(reading.sound(source))
        except Refusal as refusal:
            raise refusal.at(source=source) from None

    def then(self, *events: Event) -> Tournament:
        """This tournament with more events, provided that they make sense."""
        after = copy.copy(self)
        vars(after).pop("labels", None)
        after.entrants, after.rounds = dict(self.entrants), list(self.rounds)
        for event in events:
            after._take(event)
        after.events = [*self.events, *seal(self.events, [draft_of(event) for event in events])]
        return after

    @property
    def head(self) -> str:
        """The last hash, which stands for the tournament and every game tied to it."""
        return head_of(self.events)

    @property
    def title(self) -> str | None:
        """The title, if it has one."""
        return self.opened.personal.get("title")

    @cached_property
    def labels(self) -> dict[int, str]:
        """What to call each entrant. Children who share a name get their class or number added."""
        entrants = self.entrants.values()
        names = Counter(normalise_name(it.name) for it in entrants)
        in_class = Counter((normalise_name(it.name), it.class_label) for it in entrants)
        labels = {}
        for it in entrants:
            extra = (
                it.class_label
                if it.class_label and in_class[normalise_name(it.name), it.class_label] == 1
                else it.number
            )
            labels[it.number] = (
                it.name if names[normalise_name(it.name)] == 1 else f"{it.name} ({extra})"
            )
        return labels

    @property
    def games(self) -> dict[str, tuple[Round, Table]]:
        """Each game that was started at a table or tied to one, by its id."""
        return {table.game: (it, table) for it in self.rounds for table in it.tables if table.game}

    @property
    def listing(self) -> Listing:
        """The tournament's row in a store's list."""
        last = self.rounds[-1] if self.rounds else None
        state = "finished" if last and last.final and not last.missing else "playing"
        details = {
            "entrants": len(self.entrants),
            "rounds": len(self.rounds),
            "games": list(self.games),
        }
        return Listing(self.opened.id, "tournament", state, self.events[0]["at"][:10], details)

    def entrant(self, number: int) -> Entrant:
        """The entrant with that number."""
        if number not in self.entrants:
            raise WrongCall("no-such-entrant", name=number)
        return self.entrants[number]

    def find(self, typed: str) -> Entrant:
        """The one entrant that a number, a name or a first name stands for."""
        wanted, labels = normalise_name(typed), self.labels
        if wanted.isdecimal() and len(wanted) < 9:
            return self.entrant(int(wanted))
        exact = [
            n
            for n, it in self.entrants.items()
            if wanted in (normalise_name(it.name), normalise_name(labels[n]))
        ]
        found = exact or [
            n for n, it in self.entrants.items() if wanted in normalise_name(it.name).split()
        ]
        if len(found) > 1:
            raise WrongCall(
                "which-entrant", name=typed, choices=[f"{n} = {labels[n]}" for n in found]
            )
        if not found:
            raise WrongCall("no-such-entrant", name=typed)
        return self.entrants[found[0]]

    def round(self, number: int | None = None) -> Round:
        """That round, or the latest."""
        if not self.rounds:
            raise WrongCall("no-round-yet")
        if number is not None and not 1 <= number <= len(self.rounds):
            raise WrongCall("no-such-round", round=number, rounds=len(self.rounds))
        return self.rounds[-1 if number is None else number - 1]

    def table(self, round_number: int | None, number: int) -> Table:
        """That table of that round, or of the latest."""
        found = self.round(round_number)
        if not 1 <= number <= len(found.tables):
            raise WrongCall(
                "no-such-table", table=number, round=found.number, tables=len(found.tables)
            )
        return found.tables[number - 1]

    def require_next_round(self) -> None:
        """Refuse, unless another round may be seated."""
        if self.rounds and (last := self.rounds[-1]).missing:
            raise Refusal("results-missing", round=last.number, items=last.missing)
        if self.rounds and self.rounds[-1].final:
            raise Refusal("after-final")

    def _take(self, event: Event) -> None:
        match event:
            case SettingsChanged():
                self.settings = event.settings
            case EntrantListed():
                self._list(event)
            case PresenceChanged():
                self.entrants[event.entrant] = self.entrant(event.entrant)._replace(
                    presence=event.presence
                )
            case EntrantPinned():
                self.entrants[event.entrant] = self.entrant(event.entrant)._replace(pin=event.table)
            case RoundSeated():
                self._seat(event)
            case TableGameStarted() | SlipEntered() | GameTied():
                table = self._played(self.table(event.round, event.table), event)
                tables = list(self.round(event.round).tables)
                tables[event.table - 1] = table
                self.rounds[event.round - 1] = self.round(event.round)._replace(
                    tables=tuple(tables)
                )
            case _:
                raise Unreadable("misplaced-event", type=event.type)

    def _list(self, event: EntrantListed) -> None:
        texts, number = event.personal, event.entrant
        name = texts.get(f"name.{number}", "")
        if number > len(self.entrants) + 1 or (
            name is not None and not 0 < len(name) <= LONGEST_NAME
        ):
            raise Unreadable("misplaced-event", type=event.type)
        entrant = Entrant(
            number,
            name,
            event.class_number,
            texts.get("class"),
            event.group_number,
            texts.get("group"),
        )
        if known := self.entrants.get(number):
            entrant = entrant._replace(presence=known.presence, pin=known.pin)
        self.entrants[number] = entrant

    def _seat(self, event: RoundSeated) -> None:
        seated = [self.entrant(number).number for table in event.tables for number in table]
        if len(set(seated)) < len(seated) or event.round - len(self.rounds) not in (0, 1):
            raise Unreadable("misplaced-event", type=event.type)
        tables = [Table(number, seats) for number, seats in enumerate(event.tables, 1)]
        resting = frozenset(n for n, it in self.entrants.items() if it.presence == "sitting-out")
        seatings = 1
        if event.round > len(self.rounds):
            self.require_next_round()
        else:
            earlier = self.rounds.pop()
            for table in filter(lambda it: it.in_play, earlier.tables):
                if event.tables[table.number - 1 : table.number] != (table.seats,):
                    raise Refusal("table-in-play", table=table.number)
                tables[table.number - 1] = table
            resting, seatings = resting | earlier.resting, earlier.seatings + 1
        for number in resting.difference(seated):
            if self.entrants[number].presence == "sitting-out":
                self.entrants[number] = self.entrants[number]._replace(presence="present")
        self.rounds.append(
            Round(event.round, tuple(tables), event.final, resting.difference(seated), seatings)
        )

    def _played(self, table: Table, event: TableGameStarted | SlipEntered | GameTied) -> Table:
        if (
            not isinstance(event, SlipEntered)
            and event.game != table.game
            and event.game in self.games
        ):
            raise Refusal("game-at-other-table")
        if isinstance(event, TableGameStarted):
            if table.game:
                raise Refusal("table-has-game", table=table.number)
            return table._replace(game=event.game)
        if len(event.points) != len(table.seats):
            players = [self.labels[number] for number in table.seats]
            raise WrongCall(
                "points-count", table=table.number, found=len(event.points), items=players
            )
        sea = Position.before_start(self.opened.ruleset, 2)
        if sum(event.points) > (most := sea.worth(sea.sea)):
            raise Refusal("too-many-points", found=sum(event.points), most=most)
        if event.corrects and table.result is None:
            raise Refusal("no-result-yet", table=table.number)
        if not event.corrects and (table.slip if isinstance(event, SlipEntered) else table.record):
            raise Refusal("table-has-result", table=table.number, round=event.round)
        if isinstance(event, SlipEntered):
            return table._replace(slip=event, overruled=event.corrects and table.record is not None)
        if sorted(event.seats) != list(range(len(table.seats))):
            raise Unreadable("misplaced-event", type=event.type)
        return table._replace(game=event.game, record=event, overruled=False)
