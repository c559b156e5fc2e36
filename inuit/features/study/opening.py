"""Opening whatever a teacher has: a record, a sheet, an archive or a saved lesson."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from inuit.app.lesson_pages import document_in, is_lesson_page, text_in
from inuit.app.loading import GAME
from inuit.app.locator import is_path
from inuit.app.records import examine
from inuit.app.repository import Repository
from inuit.base.files import LARGEST_TYPED_FILE, Decoded, read_bytes
from inuit.base.refusal import Notice, Refusal, Unreadable, WrongCall, notice
from inuit.features.importing.archive import Archive, holds_an_archive
from inuit.features.study.document import (
    Document,
    audit_lesson,
    read_lesson,
    verified,
)
from inuit.features.study.lesson import LARGEST_LESSON, Lesson
from inuit.features.study.tree import joined, require_room
from inuit.game.findings import Report, faults_among
from inuit.game.game import Game
from inuit.game.result import check_result
from inuit.game.rules_finder import RulesFinder
from inuit.game.sheets.doubts import doubts_about, doubts_about_encoding
from inuit.game.sheets.files import sheet_in
from inuit.game.sheets.reader import read_sheet
from inuit.log.chain import as_bytes
from inuit.log.file import PipedStream
from inuit.log.reading import Reading, read_record
from inuit.tournament.projector import project

LARGEST_FILE = 16 * 2**20


class GivenFile(NamedTuple):
    """A file that someone chose, dropped or named."""

    name: str
    content: bytes


class TableGame(NamedTuple):
    """A game in an archive."""

    round: int
    table: int
    game: Game


class OpenedFile(NamedTuple):
    """What a file holds. With no `lesson`, the rest says why, or what there is to choose from."""

    lesson: Lesson | None = None
    report: Report | None = None
    tables: Sequence[TableGame] = ()
    sheet: str | None = None
    """The text of a sheet that has to be mended."""
    notices: Sequence[Notice] = ()
    is_joined: bool = False
    """Whether the file has become a branch of a lesson that was open."""


def given_file(repository: Repository, target: str) -> GivenFile:
    """What a command names: a file of any kind, standard input, or a stored game."""
    if target != "-" and is_path(target):
        return GivenFile(Path(target).name, read_bytes(Path(target), LARGEST_FILE))
    stream = repository.locator.stream(target)
    if isinstance(stream, PipedStream):
        return GivenFile("game", stream.content)
    return GivenFile(f"{stream.label}.jsonl", as_bytes(stream.read().sound(stream.label)))


def open_file(
    file: GivenFile, finder: RulesFinder, head: str | None = None, choice: int | None = None
) -> OpenedFile:
    """Audit a file, by what it holds and not by its name. `choice` picks an archive's game."""
    name, content = file
    if len(content) > LARGEST_FILE:
        raise Unreadable("file-too-large", most=LARGEST_FILE // 2**20).at(source=name)
    if holds_an_archive(content):
        return _open_archive(Archive.unzipped(content, name), head, choice)
    text = text_in(content)
    if is_lesson_page(text):
        return _open_lesson(read_lesson(document_in(text), LARGEST_LESSON), name, head)
    if text.lstrip().startswith("{") or name.lower().endswith(".jsonl"):
        return _open_record(read_record(content), name, head)
    if name.lower().endswith(".toml"):
        raise WrongCall("is-a-ruleset")
    if len(content) > LARGEST_TYPED_FILE:
        raise Unreadable("file-too-large", most=LARGEST_TYPED_FILE // 2**20).at(source=name)
    return _open_sheet(sheet_in(content, name), finder)


def beside(opened: OpenedFile, lesson: Lesson | None) -> OpenedFile:
    """What a file gives while a lesson is open: a fork of its game becomes one of its branches."""
    if opened.lesson is None:
        return opened
    both = lesson and joined(lesson, opened.lesson)
    return opened._replace(lesson=require_room(both or opened.lesson), is_joined=both is not None)


def _open_record(reading: Reading, name: str, head: str | None) -> OpenedFile:
    report, record = examine(reading, name, head)
    if record is not None and not isinstance(record, Game):
        return OpenedFile(report=report, notices=[notice("tournament-without-games")])
    try:
        return OpenedFile(Lesson.of(GAME.read(reading, name)), report)
    except Refusal:
        return OpenedFile(report=report)


def _open_lesson(document: Document, name: str, head: str | None) -> OpenedFile:
    report = audit_lesson(document, name, head)
    try:
        return OpenedFile(verified(document), report)
    except Refusal:
        if report.ok():
            raise
        return OpenedFile(report=report)


def _open_archive(archive: Archive, head: str | None, choice: int | None) -> OpenedFile:
    try:
        places = list(project(archive.tournament.sound(archive.source)).games.values())
    except Refusal:
        return OpenedFile(report=archive.audit(head))
    tables = []
    for seated, table in sorted(places, key=lambda place: (place[0].number, place[1].number)):
        if found := archive.game_at(seated, table):
            try:
                tables.append(TableGame(seated.number, table.number, GAME.read(found.reading, "")))
            except Refusal:
                continue  # The report says what is wrong with it.
    if choice is None:
        return OpenedFile(report=archive.audit(head), tables=tables)
    if choice >= len(tables):
        raise WrongCall("not-in-the-lesson")
    return OpenedFile(Lesson.of(tables[choice].game))


def _open_sheet(sheet: Decoded, finder: RulesFinder) -> OpenedFile:
    try:
        game = read_sheet(sheet.text, finder=finder)
    except Refusal as refusal:
        return OpenedFile(sheet=sheet.text, notices=[one.notice for one in refusal.refusals])
    doubts = [*doubts_about(game, len(game.events)), *faults_among(check_result(game))]
    return OpenedFile(Lesson.of(game), notices=[*doubts_about_encoding(sheet), *doubts])
