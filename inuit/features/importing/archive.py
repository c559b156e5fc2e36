"""A tournament with its games and standings in one ZIP file, which can be checked anywhere."""

import copy
import itertools
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from inuit.base.files import read_bytes
from inuit.base.refusal import Missing, Unreadable
from inuit.base.text import printable
from inuit.base.zipfiles import is_zip, unpack, unpacking, zipped
from inuit.game.findings import Finding, Report, fault, warning
from inuit.log.chain import LARGEST_RECORD, Sealed, as_bytes, without
from inuit.log.reading import Reading, last_hash, read_record
from inuit.tournament.audit import Games, TableRecord, audit_tournament
from inuit.tournament.projector import project
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament
from inuit.tournament.unpacked import (
    STANDINGS_FILE,
    TOURNAMENT_FILE,
    standings_beside,
    stated_standings,
    states_standings,
)

LARGEST_UNPACKED = 2 * LARGEST_RECORD
_LITTER = re.compile(r"\._.*|\.ds_store|thumbs\.db|desktop\.ini", re.IGNORECASE)
"""What macOS and Windows leave in a folder, and so in an archive that is zipped again."""


def open_archive(path: str | Path) -> "Archive":
    """The archive in a file."""
    return Archive.unzipped(read_bytes(Path(path), LARGEST_RECORD), str(path))


def holds_an_archive(content: bytes) -> bool:
    """Whether these bytes are meant as an archive. A workbook is a ZIP file too."""
    return is_zip(content) and TOURNAMENT_FILE.encode() in content


def unpacked_around(record: Path) -> "Archive | None":
    """The archive that was unpacked into a folder, if this is its tournament's record."""
    if not (stated := standings_beside(record)):
        return None
    folder, members, room = record.parent, [], LARGEST_UNPACKED
    for path in filter(Path.is_file, [record, stated, *sorted(folder.glob("games/*"))]):
        content = read_bytes(path, min(room, LARGEST_RECORD))
        members.append((PurePosixPath(path.relative_to(folder).as_posix()), content))
        room -= len(content)
    return Archive(members, str(folder))


def pack(tournament: Tournament, games: Games, *, anonymous: bool) -> bytes:
    """The archive of a tournament."""
    records = {TOURNAMENT_FILE: tournament.events}
    for seated, table in tournament.games.values():
        if (found := games(seated, table)) is None:
            raise Missing("game-missing", round=seated.number, table=table.number)
        records[member_for(seated, table)] = found.reading.sound(found.source)
    if anonymous:
        records = {name: [without(event) for event in events] for name, events in records.items()}
    members = ((name, as_bytes(events)) for name, events in records.items())
    standings_file = (STANDINGS_FILE, stated_standings(project(records[TOURNAMENT_FILE])))
    return zipped(itertools.chain(members, [standings_file]))


def member_for(seated: Round, table: Table) -> str:
    """Where in an archive a table's game is."""
    return f"games/{seated.number}-{table.number}.jsonl"


class Archive:
    """An archive that is read in memory. Its members' names are never used as paths to write to.

    Each member is taken from the one place where it belongs, beside the topmost tournament.jsonl.
    So what is audited is what someone who unpacks it finds, and all else is reported.
    """

    def __init__(self, members: Iterable[tuple[PurePosixPath, bytes]], source: str) -> None:
        self.source = source
        self._members = [member for member in members if not _is_litter(*member)]
        tops = [path for path, _ in self._members if path.name == TOURNAMENT_FILE]
        if not tops:
            raise Unreadable("not-an-archive")
        self._folder = min(tops, key=lambda path: len(path.parts)).parent
        self._contents = dict(self._members)
        self.tournament = read_record(self._contents[self._folder / TOURNAMENT_FILE])
        self._screened: Callable[[Reading], Reading] = lambda reading: reading

    @classmethod
    def unzipped(cls, content: bytes, source: str) -> "Archive":
        """The archive in a ZIP file's bytes."""
        try:
            with unpacking(content, LARGEST_UNPACKED) as packed:
                return cls(_members(packed), source)
        except Unreadable as refusal:
            raise refusal.at(source=source) from None

    def without(self, leave_out: Callable[[Sequence[Sealed]], Sequence[Sealed]]) -> "Archive":
        """A copy whose records are read without some texts. Only the original can be audited."""
        twin = copy.copy(self)
        twin._screened = lambda reading: replace(reading, events=list(leave_out(reading.events)))
        twin.tournament = twin._screened(self.tournament)
        return twin

    def source_at(self, seated: Round, table: Table) -> str:
        """What to call a table's game in a message."""
        return printable(f"{self.source}/{self._folder / member_for(seated, table)}")

    def game_at(self, seated: Round, table: Table) -> TableRecord | None:
        """The record that stands in the place of a table's game."""
        content = self._contents.get(self._folder / member_for(seated, table))
        if content is None:
            return None
        return TableRecord(self.source_at(seated, table), self._screened(read_record(content)))

    def head_at(self, seated: Round, table: Table) -> str | None:
        """The head that a table's game states. This is quick, as it verifies nothing."""
        return last_hash(self._contents.get(self._folder / member_for(seated, table), b""))

    def audit(self, head: str | None = None) -> Report:
        """One report on the tournament, each of its games, its standings, and all other members."""
        report, tournament = audit_tournament(self.tournament, self.source, head, self.game_at)
        findings = list(report.findings)
        if tournament:
            findings += self.strays(tournament)
            stated = self._contents.get(self._folder / STANDINGS_FILE, b"")
            findings += [] if states_standings(stated, tournament) else [fault("standings-differ")]
        return replace(report, findings=findings, events=report.events + report.events_of_games)

    def strays(self, tournament: Tournament) -> Iterator[Finding]:
        """The members that are no part of it. One that could pass for a part is a fault."""
        games = (member_for(*place) for place in tournament.games.values())
        expected = {self._folder / name for name in (TOURNAMENT_FILE, STANDINGS_FILE, *games)}
        for path, _ in self._members:
            if path in expected:
                expected.remove(path)
            elif re.search(r"\.jsonl?\b", path.name, re.IGNORECASE):
                yield fault("stray-record", path=str(path))
            else:
                yield warning("stray-file", path=str(path))


def _members(packed: zipfile.ZipFile) -> Iterator[tuple[PurePosixPath, bytes]]:
    for member in packed.infolist():
        name = member.filename.replace("\\", "/")  # PowerShell 5 writes backslashes.
        path = PurePosixPath(name)
        if member.file_size > LARGEST_RECORD:
            raise Unreadable("file-too-large", most=LARGEST_RECORD // 2**20)
        is_folder = name.endswith("/") and not member.file_size
        if not is_folder:
            yield path, unpack(packed, member)


def _is_litter(path: PurePosixPath, content: bytes) -> bool:
    """Whether an operating system left this file. A file of JSON named .json* is never litter."""
    is_json = re.match(rb"[\s\0\x80-\xff]*[\[{]", content)
    return bool(_LITTER.fullmatch(path.name)) and not (is_json and path.suffix.startswith(".json"))
