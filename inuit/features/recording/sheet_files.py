"""A sheet in the place of a record, for the commands that only read a game."""

import contextlib
from pathlib import Path

from inuit.app.loading import GameRef, may_be_a_sheet
from inuit.app.repository import Repository
from inuit.base.files import LARGEST_TYPED_FILE, Decoded, read_bytes
from inuit.base.refusal import Refusal, Several
from inuit.features.rulesets.keeping import finder_in
from inuit.game.audit import check_game
from inuit.game.findings import Finding, Report
from inuit.game.game import Game
from inuit.game.sheets.checking import CheckedSheet
from inuit.game.sheets.doubts import doubts_about, doubts_about_encoding
from inuit.game.sheets.files import sheet_in
from inuit.game.sheets.reader import check_sheet, is_a_sheet
from inuit.log.file import FileStream, PipedStream
from inuit.log.streams import Stream


def sheet_behind(stream: Stream) -> Decoded | None:
    """The sheet that a file or standard input holds, unless it holds something else."""
    if not (may_be_a_sheet(stream) and isinstance(stream, FileStream | PipedStream)):
        return None
    with contextlib.suppress(Refusal):  # Reading it as a record says what is wrong with it.
        if isinstance(stream, FileStream):
            content = read_bytes(stream.path, LARGEST_TYPED_FILE)
        else:
            content = stream.content
        if len(content) <= LARGEST_TYPED_FILE and not content.startswith(b"{"):
            sheet = sheet_in(content, stream.label)
            return sheet if is_a_sheet(sheet.text) else None
    return None


def check_file(repository: Repository, stream: Stream) -> tuple[CheckedSheet, list[Finding]] | None:
    """The sheet behind a stream, and a warning for all that may have been read amiss."""
    if (sheet := sheet_behind(stream)) is None:
        return None
    folder = stream.path.parent if isinstance(stream, FileStream) else Path()
    checked = check_sheet(sheet.text, source=stream.label, finder=finder_in(repository, folder))
    doubts = [*doubts_about_encoding(sheet)]
    doubts += doubts_about(checked.game, len(checked.game.events)) if checked.game else ()
    return checked, [Finding.of(doubt.at(source=stream.label), "warning") for doubt in doubts]


def load_any(repository: Repository, ref: GameRef) -> tuple[Game, list[Finding] | None]:
    """The game in a record; or that on a sheet, with what its typist should look at."""
    if (found := check_file(repository, ref.stream)) is None:
        return repository.load(ref), None
    checked, doubts = found
    if checked.refusals:
        raise Several(checked.refusals, "sheet-refused")
    return checked.whole(), [*doubts, *checked.findings]


def audit_sheet(checked: CheckedSheet, doubts: list[Finding]) -> Report:
    """All that the audit of its record would find, each on its line. A sheet has no chain."""
    source = checked.source or ""
    if checked.refusals:
        return Report(source, findings=[Finding.of(problem) for problem in checked.problems])
    game = checked.whole()
    stages = zip(game.stages, checked.entries, strict=False)
    lines = {seq: line.line for stage, line in stages for seq in stage.entry.seqs}
    on_the_result = {finding.code for finding in checked.findings}
    found = [
        finding.at(line=lines.get(finding.place.seq or 0))
        for finding in check_game(game)
        if finding.code not in on_the_result
    ]
    said = {finding.code for finding in found}
    findings = [*(doubt for doubt in doubts if doubt.code not in said), *found, *checked.findings]
    return Report(source, len(game.events), None, findings, unfinished=not game.position.end)
