"""Finding the records in a saved lesson. events/lessons.md is the spec."""

import re
from typing import Annotated, TypeVar

from pydantic import Field, ValidationError

from inuit.base.files import decode
from inuit.base.models import Model
from inuit.base.refusal import Unreadable

FORMAT = 1
_RECORD = '{"record":'
_IN_A_PAGE = re.compile(r'<script id="records"[^<>]*>([^<]*)')
_PARTS = re.compile(r"""<script\b[^<>]*\bid\s*=\s*["']?(lesson|records)\b""", re.IGNORECASE)
_IS_A_PAGE = '<script id="lesson" type="application/json">'

Parsed = TypeVar("Parsed", bound=Model)


class Heading(Model):
    """The first line of a lesson's document."""

    lesson: Annotated[int, Field(ge=1)]
    hides_names: bool = False


def game_in_lesson(content: bytes) -> bytes | None:
    """The record of a saved lesson's game, without its branches. None if this is no lesson."""
    if not is_lesson_page(page := text_in(content)):
        return None
    _heading, ((_opening, lines), *_branches) = parts_of(document_in(page))
    return b"".join(lines)


def text_in(content: bytes) -> str:
    """The text of a file that may be a saved lesson. It is empty if the file is no text."""
    try:
        return decode(content).text
    except Unreadable:
        return ""


def is_lesson_page(text: str) -> bool:
    """Whether this is a lesson page of any release."""
    return _IS_A_PAGE in text or bool(_IN_A_PAGE.search(text))


def document_in(page: str) -> str:
    """The document that a lesson page holds."""
    parts = [name.lower() for name in _PARTS.findall(page)]
    if len(parts) > len(set(parts)):
        raise Unreadable("several-documents")
    if not (found := _IN_A_PAGE.search(page)):
        raise (
            Unreadable("lesson-without-records")
            if "</html>" in page
            else Unreadable("damaged-lesson")
        )
    if found.end() == len(page):
        raise Unreadable("damaged-lesson")  # The file was cut off, perhaps between two lines.
    return found[1]


def parts_of(document: str) -> tuple[Heading, list[tuple[str, list[bytes]]]]:
    """A document's heading; and for each record, the line that opens it and its own lines."""
    first, *lines = document.strip().split("\n")
    if (found := re.match(r'\{"lesson":(\d{1,9})', first)) and int(found[1]) > FORMAT:
        raise Unreadable("newer-lesson")
    heading = parsed(Heading, first)
    starts = [at for at, line in enumerate(lines) if line.startswith(_RECORD)]
    if starts[:1] != [0]:
        raise Unreadable("damaged-lesson")
    return heading, [
        (lines[start], [f"{line}\n".encode(errors="replace") for line in lines[start + 1 : end]])
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]


def parsed(model: type[Parsed], line: str) -> Parsed:
    """A line of a document that is no event."""
    try:
        return model.model_validate_json(line.encode(errors="replace"))
    except ValidationError:
        raise Unreadable("damaged-lesson") from None
