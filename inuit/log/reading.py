"""From the bytes of a record to events whose envelopes and chain have been checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError

from inuit.log.chain import DEEPEST_NESTING, LONGEST_LINE, MOST_EVENTS, Sealed, hash_of
from inuit.refusal import Refusal, Unreadable
from inuit.shape import first_problem
from inuit.text import decode

FORMAT = 1
"""The version of the record format, which the first event of every stream states."""

_MOST_FLAWS = 50
_SHORTEST_DEEP_LINE = 200


@dataclass(slots=True)
class Reading:
    """The events that could be read, the line of each, and all that is wrong with them."""

    events: list[Sealed] = field(default_factory=list)
    lines: Sequence[int] = ()
    flaws: list[Refusal] = field(default_factory=list)

    def sound(self, source: str) -> list[Sealed]:
        """The events, provided that nothing is wrong."""
        if self.flaws:
            raise self.flaws[0].at(source=source)
        return self.events


def read_record(content: bytes) -> Reading:
    """Read a record file, however it was saved."""
    try:
        return read_lines(as_utf8(content).split(b"\n", 2 * MOST_EVENTS + 1))
    except Unreadable as refusal:
        return Reading(flaws=[refusal])


def as_utf8(content: bytes) -> bytes:
    """The content as inuit itself writes it: UTF-8 with line feeds and no byte order mark."""
    return decode(content).encode()


def read_lines(lines: Sequence[bytes | str]) -> Reading:
    """Parse and verify lines. After a flaw the chain is picked up again, to find the others."""
    numbers = [number for number, line in enumerate(lines, 1) if line and not line.isspace()]
    if not numbers:
        return Reading(flaws=[Unreadable("empty-record")])
    if len(numbers) > MOST_EVENTS:
        flaw = Unreadable("too-many-events", most=MOST_EVENTS).at(line=numbers[MOST_EVENTS])
        return Reading(flaws=[flaw])
    events: list[Sealed] = []
    kept: list[int] = []
    flaws: list[Refusal] = []
    previous: str | None = ""
    seq, validate = 0, _envelope().validator.validate_python
    for number in numbers:
        parsed = None
        try:
            parsed = _parse(lines[number - 1])
            event = validate(parsed)
            if previous is not None and event["seq"] != seq + 1:
                flaw = Unreadable("out-of-sequence", found=event["seq"], expected=seq + 1)
                flaws.append(flaw.at(line=number))
            elif previous is not None and hash_of(previous, event) != event["hash"]:
                flaws.append(Unreadable("broken-seal").at(line=number))
        except (ValueError, TypeError, Unreadable) as error:
            first, last = number == numbers[0], number == numbers[-1]
            flaws.append(_diagnose(error, parsed, first=first, last=last).at(line=number))
            previous = None
            if first:
                break
        else:
            events.append(event)
            kept.append(number)
            seq, previous = event["seq"], event["hash"]
        if len(flaws) >= _MOST_FLAWS:
            break
    if events and (newer := _newer_format(events[0])):
        return Reading(flaws=[newer.at(line=numbers[0])])
    return Reading(events, kept, flaws)


@cache
def _envelope() -> TypeAdapter[Sealed]:
    return TypeAdapter(Sealed)


def _parse(line: Any) -> Any:
    if len(line) > _SHORTEST_DEEP_LINE:
        _check_limits(line.encode() if isinstance(line, str) else line)
    return orjson.loads(line)


def _check_limits(line: bytes) -> None:
    if len(line) > LONGEST_LINE:
        raise Unreadable("line-too-long", most=LONGEST_LINE // 2**20)
    if line.count(b"{") + line.count(b"[") <= DEEPEST_NESTING:
        return
    outside_strings = b"".join(line.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2])
    depth = 0
    for bracket in outside_strings.translate(None, _ALL_BUT_BRACKETS):
        depth += 1 if bracket in b"[{" else -1
        if depth > DEEPEST_NESTING:
            raise Unreadable("too-deep", most=DEEPEST_NESTING)


_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def _newer_format(first: Any) -> Refusal | None:
    data = first.get("data") if isinstance(first, dict) else None
    found = data.get("format") if isinstance(data, dict) else None
    if isinstance(found, int) and found > FORMAT:
        return Unreadable("newer-format", found=found, known=FORMAT)
    return None


def _diagnose(error: Exception, parsed: Any, *, first: bool, last: bool) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if first and (newer := _newer_format(parsed)):
        return newer
    if isinstance(error, orjson.JSONDecodeError):
        return Unreadable("not-a-record" if first else "torn-line" if last else "not-json")
    if not isinstance(parsed, dict) or "seq" not in parsed:
        return Unreadable("not-a-record" if first else "not-an-event")
    if "hash" not in parsed:
        return Unreadable("unsealed")
    if isinstance(error, ValidationError):
        return Unreadable("bad-shape", **first_problem(error))
    return Unreadable("broken-seal")
