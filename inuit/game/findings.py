"""What an audit finds, and the checks that hold for every kind of record."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from inuit.log.chain import Sealed, length_at, personal_values
from inuit.refusal import Refusal, WrongCall

SLIP_DIGITS = 16
"""How much of a head people see and type."""

_HARMLESS_AFTER_THE_HEAD = frozenset({"note_added", "result_declared"})


class Finding(NamedTuple):
    """A fault makes an audit fail; a warning does so only when it is strict."""

    severity: Literal["fault", "warning"]
    what: Refusal


@dataclass
class Report:
    """The outcome of one record's audit."""

    source: str
    events: int = 0
    head: str | None = None
    findings: list[Finding] = field(default_factory=list)
    unfinished: bool = False
    """Whether a game has not ended, as when it is still played or its end was cut off."""

    @property
    def faults(self) -> list[Refusal]:
        """The findings that are faults."""
        return [finding.what for finding in self.findings if finding.severity == "fault"]

    def ok(self, *, strict: bool = False) -> bool:
        """Whether the record passes."""
        return not (self.findings if strict else self.faults)


def fault(what: Refusal) -> Finding:
    """A finding that fails an audit."""
    return Finding("fault", what)


def warning(code: str, /, **values: object) -> Finding:
    """A finding that a reader should know of."""
    return Finding("warning", Refusal(code, **values))


def short_head(head: str) -> str:
    """A head as it goes on a result slip: 16 digits in groups of four."""
    return " ".join(head[start : start + 4] for start in range(0, SLIP_DIGITS, 4))


def read_head(typed: str) -> str:
    """A head as someone typed it from a slip."""
    digits = re.sub(r"[\s-]", "", typed).lower()
    if not re.fullmatch(f"[0-9a-f]{{{SLIP_DIGITS},64}}", digits):
        raise WrongCall("bad-head", word=typed, digits=SLIP_DIGITS)
    return digits


def check_head(events: Sequence[Sealed], head: str) -> Iterator[Finding]:
    """The head must be in the chain, and only notes or the result may follow it."""
    length = length_at(events, head)
    if length is None:
        yield fault(Refusal("head-not-found", head=short_head(head)))
    elif later := events[length:]:
        serious = [event for event in later if event["type"] not in _HARMLESS_AFTER_THE_HEAD]
        code = "changed-after-head" if serious else "remarks-after-head"
        what = Refusal(code, count=len(later)).at(line=(serious or later)[0]["seq"])
        yield Finding("fault" if serious else "warning", what)


def check_erasures(events: Sequence[Sealed]) -> Iterator[Finding]:
    """Erasure is the one change to a stored event, so it is always reported."""
    if erased := [event for event, _, value in personal_values(events) if isinstance(value, str)]:
        yield Finding("warning", Refusal("erased", count=len(erased)).at(line=erased[0]["seq"]))
