"""The audit of a saved lesson, of its document, and of one line."""

from dataclasses import replace
from pathlib import Path

from inuit.base.files import decode, read_bytes
from inuit.base.refusal import Unreadable
from inuit.features.study.document import Document, document_in, is_lesson_page, read_lesson
from inuit.features.study.tree import is_branch_of
from inuit.game.audit import audit_game, report_on_game
from inuit.game.findings import Report, fault, read_head, warning
from inuit.game.game import Game
from inuit.game.remembering import remembered_with_game
from inuit.game.shown import holds_names
from inuit.log.chain import LARGEST_RECORD
from inuit.log.reading import Reading, read_record


def text_in(content: bytes) -> str:
    """The text of a file that may be a saved lesson. It is empty if the file is no text."""
    try:
        return decode(content).text
    except Unreadable:
        return ""


def audit_page(target: str, head: str | None) -> Report | None:
    """The audit of the records in a saved lesson, or None if the file is no lesson."""
    page = text_in(read_bytes(Path(target), LARGEST_RECORD))
    if not is_lesson_page(page):
        return None
    report = audit_lesson(read_lesson(document_in(page), LARGEST_RECORD), target, head)
    return replace(report, findings=(*report.findings, warning("page-not-audited")))


def audit_lesson(document: Document, source: str, head: str | None = None) -> Report:
    """One report on a lesson's game and each of its branches. A `head` is sought in the game."""
    game, *branches = readings = [read_record(it) for it in document.records]
    report, played = audit_game(game, source, head)
    others, faults = [], []
    for number, reading in enumerate(branches, 1):
        other, branch = audit_game(reading, f"{source}#branch={number}")
        others.append(other)
        if played and branch and not is_branch_of(played, branch):
            faults.append(fault("not-a-branch", number=number))
    if document.hides_names and any(holds_names(it.events) for it in readings):
        faults.append(fault("names-not-hidden"))
    return replace(report, findings=(*report.findings, *faults)).including(others)


@remembered_with_game
def audit_line(game: Game, head: str | None = None) -> Report:
    """The report that its record would get. Its chain was verified when the lesson was read."""
    reading = Reading(list(game.events), range(1, len(game.events) + 1))
    return report_on_game(reading, "", game, [], None if head is None else read_head(head))
