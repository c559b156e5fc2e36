"""From the bytes of a record to events whose envelopes and chain have been checked."""

import contextlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError

from inuit.base.models import first_problem
from inuit.base.refusal import Notice, Refusal, Unreadable, notice
from inuit.base.text import decode
from inuit.log.chain import (
    DEEPEST_NESTING,
    LONGEST_LINE,
    MOST_EVENTS,
    TIME,
    Sealed,
    canonical,
    hash_of,
    hashed_form,
)

FORMAT = 1
"""The version of the record format, which the first event of every stream states."""

_MOST_FLAWS = 50
_LONGEST_USUAL_LINE = 250
"""Shorter lines skip the limits: one that is too deep has no known shape, and fails there."""
_USUAL_KEYS = ("seq", "type", "v", "at", "data", "hash")
_AROUND_A_HASH = len(',"hash":""')
_CODE_PAGES = ("cp850", "cp437", "cp852", "cp857", "cp866", "cp1252")
"""Those of the console in Europe and the Americas, and that of PowerShell's editor."""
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
            (at for it, at in zip(self.events, self.lines, strict=True) if it["seq"] == seq), None
        )

    def placed(self, refusal: Refusal, source: str) -> Refusal:
        """The refusal of an event, with the file and line in which that event stands."""
        return refusal.at(source=source, line=self.line_of(refusal.place.seq))


def read_record(content: bytes) -> Reading:
    """Read a record file, however it was saved."""
    try:
        return read_lines(as_utf8(content).split(b"\n", 2 * MOST_EVENTS + 1))
    except Unreadable as refusal:
        return Reading(flaws=[refusal.notice])


def as_utf8(content: bytes) -> bytes:
    """The content as inuit itself writes it: UTF-8 with line feeds and no byte order mark."""
    if (
        content.startswith(b'{"')
        and content.endswith(b"\n")
        and b"\r" not in content
        and content.isascii()
    ):
        return content
    text = decode(content)
    as_written = text.encode()
    return as_written if text.isascii() or as_written == content else _unmangled(text) or as_written


def _unmangled(text: str) -> bytes | None:
    """A record as it was before PowerShell's > took its bytes for those of a code page.

    That is only believed if it makes a hash right that is wrong as the text stands.
    """
    foreign = re.search(r"[^\0-\x7f]", text)
    start = text.rfind("\n", 0, foreign.start() if foreign else 0) + 1
    previous = hash_in(text[:start].rstrip().rpartition("\n")[2]) or ""
    line = text[start : start + LONGEST_LINE].partition("\n")[0]
    if _follows(previous, line):
        return None
    for page in _CODE_PAGES:
        with contextlib.suppress(UnicodeError):
            if _follows(previous, line.encode(page).decode()):
                content = text.encode(page)
                content.decode()  # This fails unless all the other lines fit that page too.
                return content
    return None


def _follows(previous: str, line: str) -> bool:
    try:
        event = orjson.loads(line)
        return bool(hash_of(previous, hashed_form(event)) == event["hash"])
    except (ValueError, TypeError, KeyError, AttributeError):
        return False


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
            event, form = _parse_usual(line) or _parse(line)
        except (ValueError, TypeError, Unreadable) as error:
            first, last = number == numbers[0], number == numbers[-1]
            flaws.append(_diagnose(error, line, first=first, last=last).at(line=number))
            previous = None
            if first or len(flaws) >= _MOST_FLAWS:
                break
            continue
        seq += 1
        if previous is not None and (
            event["seq"] != seq or hash_of(previous, form) != event["hash"]
        ):
            flaws.append(_broken_link(event, seq).at(line=number, seq=event["seq"]))
            if len(flaws) >= _MOST_FLAWS:
                break
        events.append(event)
        kept.append(number)
        seq, previous = event["seq"], event["hash"]
    return Reading(events, kept, flaws)


def _broken_link(event: Sealed, expected: int) -> Notice:
    if event["seq"] == expected:
        return notice("broken-seal")
    return notice("out-of-sequence", found=event["seq"], expected=expected)


def _parse(line: bytes) -> tuple[Sealed, bytes]:
    """The event of any line, and its hashed form."""
    if len(line) > _LONGEST_USUAL_LINE:
        _check_limits(line)
    event = _envelope().validate_python(orjson.loads(line))
    if orjson.dumps(event) != line:
        json.loads(line, object_pairs_hook=_require_distinct)
    return event, hashed_form(event)


def _parse_usual(line: bytes) -> tuple[Sealed, bytes] | None:
    """The same in half the time, for a short line without personal text as inuit writes it.

    Any other gives None. This never refuses a line: `_parse` alone says what is wrong.
    """
    if len(line) > _LONGEST_USUAL_LINE:
        return None
    try:
        event = orjson.loads(line)
        seq, kind, v, at, data, stated = event.values()
    except (ValueError, AttributeError):
        return None
    has_types = type(seq) is type(v) is int and type(kind) is type(at) is type(stated) is str
    if not (has_types and type(data) is dict and tuple(event) == _USUAL_KEYS and _is_time(at)):
        return None
    del event["hash"]
    form, event["hash"] = canonical(event), stated
    # A line in its shortest form has no room for a key twice.
    is_shortest = len(line) == len(form) + len(stated) + _AROUND_A_HASH
    return (event, form) if is_shortest and 0 < v <= seq < 2**53 else None


@lru_cache(maxsize=1)
def _is_time(at: str) -> bool:
    """The events of a turn have one time, so the last answer is mostly the next too."""
    return re.fullmatch(TIME, at) is not None


@cache
def _envelope() -> TypeAdapter[Sealed]:
    return TypeAdapter(Sealed)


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
        parsed = orjson.loads(line)
    except orjson.JSONDecodeError:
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
        return str(orjson.loads(line)["hash"])
    except (ValueError, TypeError, KeyError):
        return None
