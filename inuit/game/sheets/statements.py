"""Splits a sheet into statements: a key, such as `start` or `turn`, and its text."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from inuit.refusal import WrongCall
from inuit.text import tidy

HEADER = ("title", "date", "scribe", "players", "rules", "start")
BODY = ("seen", "leave", "stop", "result")

_KEYED = re.compile(r"\s*([A-Za-z]+)\s*:(.*)", re.DOTALL)


class Statement(NamedTuple):
    """One line of a sheet, or `rules:` with its indented lines."""

    key: str
    text: str
    line: int | None = None

    @property
    def is_entry(self) -> bool:
        """Whether it tells of play, from the start on, and not of the set-up."""
        return self.key == "start" or self.key not in HEADER


class Remarks(NamedTuple):
    """A statement's text, with its `! ruling` and `# note` split off."""

    text: str
    ruling: str | None
    note: str | None


def statement(line: str, number: int | None = None) -> Statement | None:
    """The statement on a line; None for a comment or an empty line."""
    # Spreadsheets pad empty rows with separators.
    if not line.replace(",", "").replace(";", "").strip() or line.lstrip().startswith("#"):
        return None
    keyed = _KEYED.match(line)
    if keyed and keyed[1].lower() in HEADER + BODY:
        return Statement(keyed[1].lower(), keyed[2].strip(), number)
    return Statement("turn", line.strip(), number)


def statements(sheet: str) -> list[Statement]:
    """All the statements of a sheet."""
    return list(statements_in(sheet.split("\n")))


def one_line(text: str) -> Statement:
    """The single statement in some text."""
    lines = statements(text)
    if len(lines) != 1:
        raise WrongCall("one-line")
    return lines[0]


def statements_in(lines: Iterable[str]) -> Iterator[Statement]:
    """Each statement as soon as it is complete, so that lines can come one at a time."""
    block: list[str] = []
    number = 0
    for number, line in enumerate(lines, 1):
        if block and (not line.strip() or _indent(line) > _indent(block[0])):
            block.append(line)
            continue
        if block:
            yield _inline_rules(block, number - len(block))
            block = []
        current = statement(line, number)
        if current and current.key == "rules" and not current.text:
            block = [line]
        elif current:
            yield current
    if block:
        yield _inline_rules(block, number + 1 - len(block))


def _inline_rules(block: list[str], line: int) -> Statement:
    return Statement("rules", "\n" + textwrap.dedent("\n".join(block[1:])), line)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def split_remarks(text: str) -> Remarks:
    """The first `#` starts the note, and a `!` before it the reason of a ruling."""
    text, _, note = text.partition("#")
    text, mark, ruling = text.partition("!")
    return Remarks(text.strip(), tidy(ruling) if mark else None, tidy(note) or None)
