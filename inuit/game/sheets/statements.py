"""Splits a sheet into statements: a key, such as `start` or `turn`, and its text."""

import itertools
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from inuit.base.refusal import Unreadable, WrongCall
from inuit.base.text import tidy, visible
from inuit.game.sheets.copies import plain_lines, shows_a_copy
from inuit.game.sheets.keys import ROW_NUMBER, keyed
from inuit.game.sheets.names import HEADER, names_on

UNDER_WAY = re.compile(r"(\.\.\.|\u2026)[\s,;\u200b]{0,200}$")
"""How the facts of a turn end that is still under way."""

_EMPTY_ROW = re.compile(r"\d{1,4}[.),;][\s,;]*")
_LONGEST_HEADER = 50
_LONGEST_LINE = 100_000


class Statement(NamedTuple):
    """One line of a sheet, or `rules:` with its indented lines."""

    key: str
    text: str
    line: int | None = None
    offset: int = 0
    """How far the numbers of the score sheet's rows are ahead of those of the turns."""

    @property
    def is_entry(self) -> bool:
        """Whether it tells of play, from the start on, and not of the set-up."""
        return self.key == "start" or self.key not in HEADER

    @property
    def is_blank(self) -> bool:
        """Whether it is a result or a numbered row of the score sheet that was left empty."""
        return self[:2] == ("result", "") or (
            self.key == "turn" and bool(_EMPTY_ROW.fullmatch(self.text))
        )

    def __str__(self) -> str:
        return self.text if self.key == "turn" else f"{self.key}: {self.text}"


class Remarks(NamedTuple):
    """A statement's text, with its `! ruling` and `# note` split off."""

    text: str
    ruling: str | None
    note: str | None


def statement(
    line: str, number: int | None = None, names: Sequence[str] = (), *, needs_colon: bool = False
) -> Statement | None:
    """The statement on a line of a game with those `names`; None for a comment or an empty line."""
    line = line.strip()
    # Spreadsheets pad empty rows with separators.
    if not visible(line).replace(",", "").replace(";", "").strip() or line.startswith("#"):
        return None
    return Statement(*keyed(line, names, needs_colon=needs_colon), number)


def statements(sheet: str, names: Sequence[str] = ()) -> list[Statement]:
    """All the statements of a sheet. `names` are those of a game that it goes on with."""
    return list(statements_in(sheet.split("\n"), names))


def one_line(text: str, names: Sequence[str] = ()) -> Statement:
    """The single statement in some text."""
    lines = statements(text, names)
    if len(lines) != 1:
        raise WrongCall("one-line")
    return lines[0]


def statements_in(
    lines: Iterable[str | None], names: Sequence[str] = (), *, is_a_copy: bool = False
) -> Iterator[Statement]:
    """Each statement as soon as it is complete, so that lines can come one at a time.

    The header may be in any order, so it is held back until it ends, and `start:` is given last.
    None among the lines says that the next is not there yet, which a start does not wait for.
    """
    source, reader = _with_inline_rules(lines), _LineReader(names)
    held: list[_Line] = []
    header: list[Statement] = []
    for line in source:
        if line and (is_a_copy or shows_a_copy(line.text, reader.names)):
            copy = [*held, line, *filter(None, source)]
            yield from _in_order(_of_a_copy(copy, names if held else reader.names))
            return
        found = reader.read(line) if line else None
        if line and found and found.key in HEADER and len(held) < _LONGEST_HEADER:
            held.append(line)
            header.append(found)
        elif found or (not line and reader.names and any(line.key == "start" for line in header)):
            yield from [*_in_order(header), *filter(None, [found])]
            held, header = [], []
    yield from _in_order(header)


class _Line(NamedTuple):
    """A line that is not empty. `rules:` may have TOML on the indented lines below it."""

    number: int
    text: str
    toml: str | None = None


class _LineReader:
    """Remembers what the lines so far say about how to read the next."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self._within_turn, self._rows = names, False, _RowCounter()

    def read(self, line: _Line) -> Statement | None:
        if line.toml is not None:
            return Statement("rules", f"\n{line.toml}", line.number)
        found = statement(line.text, line.number, self.names, needs_colon=self._within_turn)
        if found:
            facts = re.split("[!#]", found.text, maxsplit=1)[0]
            if not self._within_turn:
                self._rows.count(found._replace(text=facts))
            self._within_turn = found.key == "turn" and bool(UNDER_WAY.search(facts[-300:]))
            self.names = names_on(found.text) if found.key == "players" else self.names
        return found and found._replace(offset=self._rows.offset)


class _RowCounter:
    """Follows the numbers of a sheet, which may count its turns or the rows of a score sheet.

    A row with no turn may take a number, and a turn with no roll may have been put between rows.
    """

    def __init__(self) -> None:
        self.offset = self._spare = self._added = 0
        self._next: int | None = None

    def count(self, line: Statement) -> None:
        if line.key == "start":
            self._next = 1
        elif line.key != "turn" or line.is_blank:
            self._spare += line.is_entry
        elif row := ROW_NUMBER.match(line.text):
            number = int(row[1])
            if self._next and -self._added <= number - self._next <= self._spare:
                self.offset += number - self._next
            self._next, self._spare, self._added = number + 1, 0, 0
        elif self._next:
            self._next += 1
            self._added += not re.search(r"\d", line.text)


def _of_a_copy(lines: Sequence[_Line], names: Sequence[str]) -> list[Statement]:
    texts = {line.number: line.text for line in lines if line.toml is None}
    rows = [texts.get(number, "") for number in range(1, lines[-1].number + 1)]
    plain = [
        *itertools.starmap(_Line, plain_lines(rows, names)),
        *(line for line in lines if line.toml),
    ]
    read = map(_LineReader(names).read, sorted(plain, key=lambda line: line.number))
    return [line for line in read if line and not line.is_blank]


def _in_order(found: Sequence[Statement]) -> list[Statement]:
    """The same statements, with `start:` after the rest of the header that they begin with."""
    header = list(itertools.takewhile(lambda line: line.key in HEADER, found))
    return [*sorted(header, key=lambda line: line.key == "start"), *found[len(header) :]]


def _with_inline_rules(lines: Iterable[str | None]) -> Iterator[_Line | None]:
    block: list[str] = []
    number = 0
    for line in lines:
        if line is None:
            yield from () if block else [None]
            continue
        number += 1
        if block and (not line.strip() or _indent(line) > _indent(block[0])):
            block.append(line)
            continue
        if block:
            yield _inline_rules(block, number - len(block))
            block = []
        if line.rstrip().endswith(":") and keyed(line.strip(), ()) == ("rules", ""):
            block = [line]
        elif line.strip():
            yield _Line(number, line)
    if block:
        yield _inline_rules(block, number + 1 - len(block))


def _inline_rules(block: list[str], number: int) -> _Line:
    return _Line(number, block[0], textwrap.dedent("\n".join(block[1:])))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def with_ruling(line: str, ruling: str) -> str:
    """A line with `! reason` put in before its note."""
    facts, *note = line.partition("#")
    return f"{facts.rstrip()} {ruling} {''.join(note)}".rstrip()


def split_remarks(text: str) -> Remarks:
    """The first `#` starts the note, and a `!` before it the reason of a ruling.

    `!!` only admires a move, as it does in chess, and is passed over.
    """
    text, _, note = text.partition("#")
    text, *ruling = re.split("(?<!!)!(?!!)", text, maxsplit=1)
    if len(text) > _LONGEST_LINE:
        raise Unreadable("text-too-long", length=len(text), most=_LONGEST_LINE)
    reason = tidy(ruling[0]) if ruling else None
    return Remarks(text.replace("!", " ").strip(), reason, tidy(note) or None)
