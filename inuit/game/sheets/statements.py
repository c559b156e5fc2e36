"""Splits a sheet into statements: a key, such as `start` or `turn`, and its text."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from inuit.catalogues import later
from inuit.game.sheets.forms import Form
from inuit.game.sheets.names import BODY, HEADER, listed_names, parted
from inuit.game.sheets.vocabulary import sayings, told_in, vocabulary
from inuit.game.sheets.words import begins_with_a_name
from inuit.refusal import WrongCall
from inuit.text import LONGEST_NAME, normalise_name, tidy, visible

_EMPTY_ROW = re.compile(r"\s*\d{1,4}[.),;\t][\s,;]*")
_IS = (later("is|are"),)
_LONGEST_KEY = 40
_LONGEST_HEADER = 50


class Statement(NamedTuple):
    """One line of a sheet, or `rules:` with its indented lines."""

    key: str
    text: str
    line: int | None = None

    @property
    def is_entry(self) -> bool:
        """Whether it tells of play, from the start on, and not of the set-up."""
        return self.key == "start" or self.key not in HEADER

    def __str__(self) -> str:
        return self.text if self.key == "turn" else f"{self.key}: {self.text}"


class Remarks(NamedTuple):
    """A statement's text, with its `! ruling` and `# note` split off."""

    text: str
    ruling: str | None
    note: str | None


def statement(line: str, number: int | None = None, names: Sequence[str] = ()) -> Statement | None:
    """The statement on a line; None for a comment or an empty line.

    A line that begins with one of the players' `names` is a turn, even if the name is "Spieler".
    """
    line = line.strip()
    # Spreadsheets pad empty rows with separators.
    if not visible(line).replace(",", "").replace(";", "").strip() or line.startswith("#"):
        return None
    key, colon, text = line.partition(":")
    if colon and key.strip().lower() in HEADER + BODY:
        return Statement(key.strip().lower(), text.strip(), number)
    keyed = _other_key(line)
    if keyed and not begins_with_a_name(line, names):
        return Statement(*keyed, number)
    return Statement(*told_in(line) or ("turn", line), number)


def _other_key(line: str) -> tuple[str, str] | None:
    """A key in another language, or one without its colon, and the text after it."""
    keys = vocabulary().keys
    typed, colon, text = line.partition(":")
    if colon and (key := keys.get(normalise_name(visible(typed[:_LONGEST_KEY])))):
        return key, text.strip()
    typed, *rest = line.lower().split(maxsplit=1)
    # "Stop" may be meant as "quit", and "Spieler 1, Spieler 2" is the answer to a question.
    if rest and keys.get(typed, "stop") != "stop" and typed not in rest[0].split():
        first, *more = line.split(maxsplit=2)[1:]
        is_a_colon = first.lower() in ("-", "\u2013", "=", *sayings(_IS))
        return keys[typed], "".join(more) if is_a_colon else line.split(maxsplit=1)[1]
    return None


def statements(sheet: str, names: Sequence[str] = ()) -> list[Statement]:
    """All the statements of a sheet. `names` are those of a game that it goes on with."""
    return list(statements_in(sheet.split("\n"), names))


def one_line(text: str, names: Sequence[str] = ()) -> Statement:
    """The single statement in some text."""
    lines = statements(text, names)
    if len(lines) != 1:
        raise WrongCall("one-line")
    return lines[0]


def statements_in(lines: Iterable[str | None], names: Sequence[str] = ()) -> Iterator[Statement]:
    """Each statement as soon as it is complete, so that lines can come one at a time.

    The header may be in any order, and `start:` is given after the rest of it. None among the
    lines says that the next is not there yet, so that a start does not wait for it.
    """
    splitter, source = _Splitter(names), _with_inline_rules(lines)
    head: list[Statement] = []
    keys: set[str] = set()
    for line in source:
        found = splitter.split(line) if line else []
        head += [line] if line and found else []
        keys |= {it.key for it in found}
        has_all = "start" in keys and bool(names or "players" in keys)
        if keys - set(HEADER) or len(head) > _LONGEST_HEADER or (has_all and not line):
            break
    # Read once more, now that it is known whether the sheet was copied from a form.
    splitter.names = names
    header = [it for line in head for it in splitter.split(line)]
    yield from sorted(header, key=lambda it: (it.key not in HEADER, it.key == "start"))
    for line in filter(None, source):
        yield from splitter.split(line)


class _Splitter:
    """Remembers what the lines so far say about how to read the next."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self._form = names, Form()
        self._under_way: bool | None = None
        """Whether the last line left a turn under way. Before the first, that is not known."""

    def split(self, raw: Statement) -> list[Statement]:
        if raw.key == "rules":
            return [raw]
        lines = self._form.plain_lines(raw.text, self.names)
        return [found for line in lines if (found := self._statement(line, raw.line))]

    def _statement(self, line: str, number: int | None) -> Statement | None:
        # Within a turn, "7." ends it, and "start b2" may be about a hole that is called start.
        if self._under_way is False and _EMPTY_ROW.fullmatch(line):
            return None
        holes = line.split()[:1] if self._under_way and ":" not in line else []
        if found := statement(line, number, [*self.names, *holes]):
            self._under_way = found.key == "turn" and bool(re.search(r"\.\.\.|\u2026", found.text))
            if found.key == "players":
                listed = listed_names(found.text[: 8 * LONGEST_NAME])
                self.names = list(dict.fromkeys([*listed, *parted(listed)]))
        return found


def _with_inline_rules(lines: Iterable[str | None]) -> Iterator[Statement | None]:
    """Each line with its number and no key yet; but `rules:` together with its indented lines."""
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
        block = (
            [line] if line.rstrip().endswith(":") and statement(line) == ("rules", "", None) else []
        )
        if not block:
            yield Statement("", line, number)
    if block:
        yield _inline_rules(block, number + 1 - len(block))


def _inline_rules(block: list[str], line: int) -> Statement:
    return Statement("rules", "\n" + textwrap.dedent("\n".join(block[1:])), line)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def split_remarks(text: str) -> Remarks:
    """The first `#` starts the note, and a `!` before it the reason of a ruling.

    `!!` only admires a move, as it does in chess, and is passed over.
    """
    text, _, note = text.partition("#")
    text, *ruling = re.split("(?<!!)!(?!!)", text, maxsplit=1)
    reason = tidy(ruling[0]) if ruling else None
    return Remarks(text.replace("!", " ").strip(), reason, tidy(note) or None)
