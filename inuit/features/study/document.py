"""A lesson as text, by itself and inside its page, and its audit. events/lessons.md is the spec."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from inuit.app.lesson_pages import (
    FORMAT,
    Heading,
    document_in,
    is_lesson_page,
    parsed,
    parts_of,
    text_in,
)
from inuit.app.loading import GAME
from inuit.base.files import read_bytes
from inuit.base.models import Count, Model
from inuit.base.refusal import Unreadable
from inuit.base.text import common_start
from inuit.features.study.lesson import LARGEST_LESSON, MOST_BRANCHES, Appraisal, Lesson, LessonLine
from inuit.features.study.tree import is_branch_of, share_a_board
from inuit.game.audit import audit_game, report_on_game
from inuit.game.findings import Report, fault, read_head, warning
from inuit.game.game import Game
from inuit.game.remembering import remembered_with_game
from inuit.game.shown import holds_names
from inuit.log.chain import LARGEST_RECORD, line_of
from inuit.log.reading import Reading, read_record


class _Record(Model):
    """A record begins with the first `shares` lines of the earlier record `like`."""

    record: Count
    like: Count = 0
    shares: Count = 0
    review: Appraisal | None = None


class Document(NamedTuple):
    """A lesson whose records have not been verified yet."""

    records: list[bytes]
    appraisals: list[Appraisal | None]
    hides_names: bool


def write_lesson(lesson: Lesson) -> str:
    """The document of a lesson. It has no `<`, so it can stand in a page as it is."""
    written = [_json(Heading(lesson=FORMAT, hides_names=lesson.hides_names))]
    records: list[list[bytes]] = []
    for number, (game, appraisal) in enumerate(lesson.lines):
        lines = [line_of(event) for event in game.events]
        common = [common_start(lines, record) for record in records]
        shares = max(common, default=0)
        like = common.index(shares) if shares else 0
        written.append(_json(_Record(record=number, like=like, shares=shares, review=appraisal)))
        written += (line.decode() for line in lines[shares:])
        records.append(lines)
    return "\n".join([*written, ""]).replace("<", "\\u003c")


def read_lesson(text: str, most: int) -> Document:
    """The parts of a document, whose records may have `most` bytes together."""
    heading, sections = parts_of(text)
    if len(sections) > MOST_BRANCHES + 1:
        raise Unreadable("too-many-branches", most=MOST_BRANCHES)
    records: list[list[bytes]] = []
    appraisals, size = [], 0
    for opening, own in sections:
        record = parsed(_Record, opening)
        earlier = records[record.like] if record.like < len(records) else []
        if record.record != len(records) or record.shares > len(earlier):
            raise Unreadable("damaged-lesson")
        records.append([*earlier[: record.shares], *own])
        appraisals.append(record.review)
        if (size := size + len(opening) + sum(map(len, records[-1]))) > most:
            raise Unreadable("lesson-too-large", most=most // 2**20)
    return Document([b"".join(record) for record in records], appraisals, heading.hides_names)


def _json(model: Model) -> str:
    return msgspec.json.encode(model.model_dump(mode="json", exclude_defaults=True)).decode()


_latest: dict[bytes, Game] = {}
"""A cache of the last document's games. A page resends it all, though one record has changed."""


def lesson_in(text: str) -> Lesson:
    """The lesson in a document that a page has kept."""
    return verified(read_lesson(text, LARGEST_LESSON))


def verified(document: Document) -> Lesson:
    """The lesson, unless a record is damaged. A review that does not fit its game is left out."""
    games = [
        _latest.get(record) or GAME.read(read_record(record), "") for record in document.records
    ]
    _latest.clear()
    _latest.update(zip(document.records, games, strict=True))
    if not all(share_a_board(games[0], game) for game in games[1:]):
        raise Unreadable("damaged-lesson")
    lines = zip(games, document.appraisals, strict=True)
    return Lesson(
        tuple(
            LessonLine(game, appraisal if appraisal and appraisal.fits(game) else None)
            for game, appraisal in lines
        ),
        document.hides_names,
    )


def audit_page(target: str, head: str | None) -> Report | None:
    """The audit of the records in a saved lesson, or None if the file is no lesson."""
    page = text_in(read_bytes(Path(target), LARGEST_RECORD))
    if not is_lesson_page(page):
        return None
    report = audit_lesson(read_lesson(document_in(page), LARGEST_RECORD), target, head)
    return replace(report, findings=(*report.findings, warning("page-not-audited")))


def audit_lesson(document: Document, source: str, head: str | None = None) -> Report:
    """One report on a lesson's game and each of its branches. A `head` is sought in the game."""
    game, *branches = readings = [read_record(record) for record in document.records]
    report, played = audit_game(game, source, head)
    others, faults = [], []
    for number, reading in enumerate(branches, 1):
        other, branch = audit_game(reading, f"{source}#branch={number}")
        others.append(other)
        if played and branch and not is_branch_of(played, branch):
            faults.append(fault("not-a-branch", number=number))
    if document.hides_names and any(holds_names(reading.events) for reading in readings):
        faults.append(fault("names-not-hidden"))
    return replace(report, findings=(*report.findings, *faults)).including(others)


@remembered_with_game
def audit_line(game: Game, head: str | None = None) -> Report:
    """The audit of one line's game. Its chain was already verified when the lesson was read."""
    reading = Reading(list(game.events), range(1, len(game.events) + 1))
    return report_on_game(reading, "", game, [], None if head is None else read_head(head))
