"""How any part of inuit says no: a code with values, which views put into words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self


class Place(NamedTuple):
    """Where something went wrong, as far as it is known."""

    source: str | None = None
    line: int | None = None
    """The line of a file. In a record with empty lines it differs from `seq`."""
    turn: int | None = None
    player: str | None = None
    seq: int | None = None
    """The number of a record's event."""

    def completed(self, **where: Any) -> Place:
        """This place with its empty fields filled in. Fields set nearer to the error are kept."""
        return self._replace(
            **{key: value for key, value in where.items() if getattr(self, key) is None}
        )


class Repair(NamedTuple):
    """A small change that would mend a sheet. Only whoever has the paper can say if it is right."""

    turn: int
    """The turn at which it begins; 0 is the start."""
    line: int | None
    """The line at which it begins. A turn that is recorded already has none."""
    text: str
    was: str
    replaces: tuple[int, ...]
    """The lines that those of `text` replace. With none, `text` goes in before `line`."""
    reason: Notice

    def applied_to(self, sheet: str) -> str:
        """The text of the sheet with this change."""
        rows = sheet.split("\n")
        for number, text in zip(self.replaces, self.text.split("\n"), strict=False):
            rows[number - 1] = text
        if self.line and not self.replaces:
            rows.insert(self.line - 1, self.text)
        return "\n".join(rows)


@dataclass(frozen=True)
class Notice:
    """Something to tell a user, as a value: a code, what its wording needs, and any ways out."""

    code: str
    values: Mapping[str, Any] = field(default_factory=dict)
    place: Place = field(default_factory=Place)
    hints: tuple[Notice, ...] = ()
    repairs: tuple[Repair, ...] = ()

    def at(self, **where: Any) -> Self:
        """A copy in which the empty fields of the place are filled in."""
        return replace(self, place=self.place.completed(**where))

    def hint(self, code: str, /, **values: Any) -> Self:
        """The same, with one more way out."""
        return replace(self, hints=(*self.hints, Notice(code, values)))


def notice(code: str, /, **values: Any) -> Notice:
    """A notice with no place yet."""
    return Notice(code, values)


class Refusal(Exception):
    """Something is wrong with a game or its record. `code` is stable; the wording is not."""

    words: str | None = None
    """What `str()` says. The library fills it in, since only views know any wording."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.values = values
        self.place = Place()
        self.hints: list[Notice] = []
        self.repairs: tuple[Repair, ...] = ()

    @classmethod
    def of(cls, reason: Notice) -> Self:
        """The refusal that says what a notice says."""
        refusal = cls(reason.code, **reason.values)
        refusal.place, refusal.hints = reason.place, list(reason.hints)
        refusal.repairs = reason.repairs
        return refusal

    @property
    def refusals(self) -> list[Refusal]:
        """Each thing that is wrong. Mostly that is just this one."""
        return [self]

    @property
    def notice(self) -> Notice:
        """What this refusal says, as a value that can be kept."""
        return Notice(self.code, dict(self.values), self.place, tuple(self.hints), self.repairs)

    def at(self, **where: Any) -> Self:
        """Fill in what is not yet known about the place."""
        self.place = self.place.completed(**where)
        return self

    def hint(self, code: str, /, **values: Any) -> Self:
        """Add a way out."""
        self.hints.append(Notice(code, values))
        return self

    def __str__(self) -> str:
        if self.words:
            return f"{self.words} ({self.code})"
        known = {key: value for key, value in self.place._asdict().items() if value is not None}
        return f"{self.code} {known | self.values}"


class Unreadable(Refusal):
    """A sheet, record, ruleset or roster cannot be understood."""


class Illegal(Refusal):
    """It is understood, but against the rules. A ruling can let it stand."""


class Impossible(Illegal):
    """It cannot have happened at any table, so no ruling helps."""


def may_stand(refusal: Refusal | None) -> bool:
    """Whether a ruling lets stand what was refused."""
    return isinstance(refusal, Illegal) and not isinstance(refusal, Impossible)


class Conflict(Refusal):
    """Someone else wrote first."""


class WrongCall(Refusal):
    """The request itself is wrong, or what it names cannot be opened."""


class Missing(WrongCall):
    """What the request names does not exist."""


class Forbidden(WrongCall):
    """Whoever asks may not do this."""


class Unavailable(WrongCall):
    """The disk or the database failed; the same request may work later."""


class Unwritable(Unavailable):
    """The disk is full or read-only, so that no retry helps until that is put right."""


class Damaged(Unavailable):
    """The store's own bytes are wrong, so that no retry helps until it is restored."""


class Several(Refusal):
    """More than one refusal at once, such as every bad line of a sheet."""

    def __init__(self, refusals: Sequence[Refusal], code: str = "nothing-recorded") -> None:
        super().__init__(code)
        self._refusals = list(refusals)
        self.repairs = refusals[0].repairs if refusals else ()

    @property
    def refusals(self) -> list[Refusal]:
        """Each of them."""
        return self._refusals
