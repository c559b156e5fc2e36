"""A tournament: its sealed events, and the entrants and rounds that they add up to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from inuit.log.chain import Sealed, head_of
from inuit.log.stream import Listing
from inuit.refusal import Refusal, WrongCall
from inuit.spelling import bearers_of, near_bearers
from inuit.text import normalise_name
from inuit.tournament.events import TournamentOpened
from inuit.tournament.state import Entrant, Round, Table


def is_tournament(events: Sequence[Sealed]) -> bool:
    """Whether a record is a tournament's."""
    return bool(events) and events[0]["type"] == TournamentOpened.type


class Tournament:
    """The state that the projector gives. It never changes: more events give another."""

    def __init__(self, opened: TournamentOpened, events: Sequence[Sealed]) -> None:
        self.opened, self.settings, self.events = opened, opened.settings, events
        self.entrants: dict[int, Entrant] = {}
        self.rounds: list[Round] = []

    def copy(self) -> Tournament:
        """A copy for the projector to change."""
        twin = Tournament(self.opened, self.events)
        twin.settings, twin.entrants, twin.rounds = (
            self.settings,
            dict(self.entrants),
            list(self.rounds),
        )
        return twin

    @property
    def id(self) -> str:
        """The id of its first event."""
        return self.opened.id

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
        return Listing(self.id, "tournament", state, self.events[0]["at"][:10], details)

    def entrant(self, number: int) -> Entrant:
        """The entrant with that number."""
        if number not in self.entrants:
            raise WrongCall("no-such-entrant", name=number)
        return self.entrants[number]

    def find(self, typed: str | int) -> Entrant:
        """The one entrant that a number, a name or a part of a name stands for."""
        wanted = normalise_name(str(typed))
        if wanted.isdecimal() and len(wanted) < 9:
            return self.entrant(int(wanted))
        names = {n: (it.name, self.labels[n]) for n, it in self.entrants.items()}
        found = bearers_of(wanted, names)
        if len(found) > 1:
            raise WrongCall("which-entrant", name=typed, choices=self._numbered(found))
        if not found:
            refusal, near = WrongCall("no-such-entrant", name=typed), near_bearers(wanted, names)
            raise refusal.hint("near-entrants", choices=self._numbered(near)) if near else refusal
        return self.entrants[found[0]]

    def _numbered(self, numbers: Sequence[int]) -> list[str]:
        return [f"{number} = {self.labels[number]}" for number in numbers]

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
