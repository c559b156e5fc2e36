"""How any part of inuit says no: a code with values, which views put into words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, Self


class Place(NamedTuple):
    """Where something went wrong, as far as it is known."""

    source: str | None = None
    line: int | None = None
    turn: int | None = None
    player: str | None = None


class Refusal(Exception):
    """Something is wrong with a game or its record. `code` is stable; the wording is not."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.values = values
        self.place = Place()
        self.hints: list[Refusal] = []

    def at(self, **where: Any) -> Self:
        """Fill in what is not yet known about the place; the innermost caller knows best."""
        missing = {key: value for key, value in where.items() if getattr(self.place, key) is None}
        self.place = self.place._replace(**missing)
        return self

    def hint(self, code: str, /, **values: Any) -> Self:
        """Add a way out."""
        self.hints.append(Refusal(code, **values))
        return self

    def __str__(self) -> str:
        known = {key: value for key, value in self.place._asdict().items() if value is not None}
        return f"{self.code} {known | self.values}"


class Unreadable(Refusal):
    """A sheet, record, ruleset or roster cannot be understood."""


class Illegal(Refusal):
    """It is understood, but against the rules. A ruling can let it stand."""


class Impossible(Illegal):
    """It cannot have happened at any table, so no ruling helps."""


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


class Several(Refusal):
    """More than one refusal at once, such as every bad line of a sheet."""

    def __init__(self, refusals: Sequence[Refusal], code: str = "nothing-recorded") -> None:
        super().__init__(code)
        self.refusals = list(refusals)
