"""From the bytes of a record to events whose envelopes and chain have been checked."""

import contextlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import msgspec
from pydantic import TypeAdapter, ValidationError

from inuit.base.files import decode
from inuit.base.models import first_problem
from inuit.base.refusal import Notice, Refusal, Unreadable, notice
from inuit.log.chain import (
    DEEPEST_NESTING,
    LONGEST_LINE,
    MOST_EVENTS,
    Sealed,
    hash_of,
    hashed_form,
    texts_of,
)

FORMAT = 1
"""The version of the record format, which the first event of every stream states."""

_MOST_FLAWS = 50
_LONGEST_USUAL_LINE = 250
"""Shorter lines skip the limits: one that is too deep has no known shape, and fails there."""
_CONSOLE_CODE_PAGES = ("cp850", "cp437", "cp852", "cp857", "cp866", "cp1252")
"""Those of Windows' console in Europe and the Americas, and that of PowerShell's editor."""
_ONE_KIND = bytes.maketrans(b"{}", b"[]")
_ALL_BUT_MARKS = bytes(set(range(256)) - set(b'[]{}"'))


@dataclass(slots=True)
class Reading:
    """The events that could be read, the line of each, and all that is wrong with them."""

    events: list[Sealed] = field(default_factory=list)
    lines: Sequence[int] = ()
    flaws: list[Notice] = field(default_factory=list)

    def sound(self, source: str) -> list[Sealed]:
        """The events, provided that nothing is wrong."""
        if self.flaws:
            raise Unreadable.of(self.flaws[0].at(source=source))
        return self.events

    def line_of(self, seq: int | None) -> int | None:
        """The line that holds the event with that number, if there is one."""
        if seq and seq <= len(self.events) and self.events[seq - 1]["seq"] == seq:
            return self.lines[seq - 1]
        return next(
            (at for event, at in zip(self.events, self.lines, strict=True) if event["seq"] == seq),
            None,
        )

    def placed(self, refusal: Refusal, source: str) -> Refusal:
        """The refusal of an event, with the file and line in which that event stands."""
        return refusal.at(source=source, line=self.line_of(refusal.place.seq))


def read_record(content: bytes) -> Reading:
    """Read a record file, however it was saved."""
    try:
        text, code_page = decode(content)
    except Unreadable as refusal:
        return Reading(flaws=[refusal.notice])
    reading = read_lines(text.encode().split(b"\n", 2 * MOST_EVENTS + 1))
    if code_page:
        reading.flaws = [
            flaw.hint("not-utf-8") if flaw.code == "broken-seal" else flaw for flaw in reading.flaws
        ]
    return reading


def as_utf8(content: bytes) -> bytes:
    """The content as inuit itself writes it: UTF-8 with line feeds and no byte order mark."""
    return decode(content).text.encode()


def read_lines(lines: Sequence[bytes]) -> Reading:
    """Parse and verify lines. After a flaw the chain is picked up again, to find the others."""
    numbers = [number for number, line in enumerate(lines, 1) if line.strip()]
    if not numbers:
        return Reading(flaws=[notice("empty-record")])
    if len(numbers) > MOST_EVENTS:
        flaw = notice("too-many-events", most=MOST_EVENTS).at(line=numbers[MOST_EVENTS])
        return Reading(flaws=[flaw])
    reading = _verify(lines, numbers)
    if reading.events and (newer := _newer_format(reading.events[0])):
        return Reading(flaws=[newer.at(line=numbers[0])])
    return reading


def _verify(lines: Sequence[bytes], numbers: Sequence[int]) -> Reading:
    events: list[Sealed] = []
    kept: list[int] = []
    flaws: list[Notice] = []
    previous: str | None = ""
    seq = 0
    for number in numbers:
        line = lines[number - 1]
        try:
            event = _parse(line)
        except (ValueError, TypeError, Unreadable) as error:
            first, last = number == numbers[0], number == numbers[-1]
            flaws.append(_diagnose(error, line, first=first, last=last).at(line=number))
            previous = None
            if first or len(flaws) >= _MOST_FLAWS:
                break
            continue
        seq += 1
        if previous is not None and (
            event["seq"] != seq or hash_of(previous, hashed_form(event)) != event["hash"]
        ):
            flaws.append(_broken_link(event, seq).at(line=number, seq=event["seq"]))
            if len(flaws) >= _MOST_FLAWS:
                break
        events.append(event)
        kept.append(number)
        seq, previous = event["seq"], event["hash"]
    return Reading(events, kept, flaws)


def _broken_link(event: Sealed, expected: int) -> Notice:
    if event["seq"] != expected:
        return notice("out-of-sequence", found=event["seq"], expected=expected)
    for text in texts_of(event).values():
        if text and _is_garbled(text):
            return notice("re-encoded", text=text)
    return notice("broken-seal")


def _is_garbled(text: str) -> bool:
    """Whether a text looks like UTF-8 that a program took for a code page, and saved again."""
    for code_page in _CONSOLE_CODE_PAGES:
        with contextlib.suppress(UnicodeError):
            if text.encode(code_page).decode() != text:
                return True
    return "\ufffd" in text


def _parse(line: bytes) -> Sealed:
    if len(line) > _LONGEST_USUAL_LINE:
        _check_limits(line)
    parsed = msgspec.json.decode(line)
    event = _envelope_check()(parsed)
    # A line that is written back to the same bytes has no key twice, whatever their order.
    if msgspec.json.encode(parsed) != line:
        json.loads(line, object_pairs_hook=_require_distinct)
    return event


@cache
def _envelope_check() -> Callable[[object], Sealed]:
    return TypeAdapter(Sealed).validator.validate_python


def _require_distinct(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise Unreadable("key-twice")


def _check_limits(line: bytes) -> None:
    if len(line) > LONGEST_LINE:
        raise Unreadable("line-too-long", most=LONGEST_LINE // 2**20)
    # Leave only quotes and brackets, then drop what is quoted, then peel off a level at a time.
    marks = line.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_ONE_KIND, _ALL_BUT_MARKS)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    brackets += b"]" * min(DEEPEST_NESTING + 1, brackets.count(b"["))
    for _ in range(DEEPEST_NESTING):
        brackets = brackets.replace(b"[]", b"")
    if b"[" in brackets:
        raise Unreadable("too-deep", most=DEEPEST_NESTING)


def _newer_format(first: Any) -> Notice | None:
    data = first.get("data") if isinstance(first, dict) else None
    found = data.get("format") if isinstance(data, dict) else None
    if isinstance(found, int) and found > FORMAT:
        return notice("newer-format", found=found, known=FORMAT)
    return None


def _diagnose(error: Exception, line: bytes, *, first: bool, last: bool) -> Notice:
    if isinstance(error, Refusal):
        return error.notice
    try:
        parsed = msgspec.json.decode(line)
    except ValueError:
        if first:
            return notice("damaged-start" if b'"seq"' in line[:2000] else "not-a-record")
        return notice("torn-line" if last else "not-json")
    if first and (newer := _newer_format(parsed)):
        return newer
    if not isinstance(parsed, dict) or "seq" not in parsed:
        return notice("not-a-record" if first else "not-an-event")
    if "hash" not in parsed:
        return notice("unsealed")
    if isinstance(error, ValidationError):
        return notice("bad-shape", **first_problem(error))
    return notice("broken-seal")


def last_hash(content: bytes) -> str | None:
    """The hash that a record's last line states. Nothing is verified."""
    return hash_in(content.rstrip().rpartition(b"\n")[2])


def hash_in(line: bytes | str) -> str | None:
    """The hash that a line states. A damaged one has none, and reading it says what is wrong."""
    try:
        return str(msgspec.json.decode(line)["hash"])
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
