"""A tournament with its games and standings in one ZIP file, which can be checked anywhere."""

import io
import zipfile
from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import orjson

from inuit.app.records import examine
from inuit.game.findings import Report, fault
from inuit.log.chain import LARGEST_RECORD, as_bytes, without
from inuit.log.reading import Reading, last_hash, read_record
from inuit.refusal import Missing, Unreadable
from inuit.text import decode, printable, read_bytes
from inuit.tournament.audit import Games, audit_tournament
from inuit.tournament.projector import project
from inuit.tournament.standings import standings
from inuit.tournament.tournament import Tournament
from inuit.zipfiles import unpack, unpacking

LARGEST_UNPACKED = 2 * LARGEST_RECORD
_TOURNAMENT, _STANDINGS = "tournament.jsonl", "standings.json"


def open_archive(path: str | Path) -> "Archive":
    """The archive in a file."""
    return Archive(read_bytes(Path(path), LARGEST_RECORD), str(path))


def pack(tournament: Tournament, games: Games, *, anonymous: bool) -> bytes:
    """The archive of a tournament."""
    records = {_TOURNAMENT: tournament.events}
    for game_id, (seated, table) in tournament.games.items():
        if (reading := games(game_id)) is None:
            raise Missing("game-missing", round=seated.number, table=table.number)
        records[f"games/{seated.number}-{table.number}.jsonl"] = reading.sound(game_id)
    if anonymous:
        records = {name: [without(event) for event in events] for name, events in records.items()}
    rows = _standings(project(records[_TOURNAMENT]))
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, events in records.items():
            packed.writestr(name, as_bytes(events))
        packed.writestr(_STANDINGS, orjson.dumps(rows, option=orjson.OPT_INDENT_2))
    return content.getvalue()


def _standings(tournament: Tournament) -> list[dict[str, Any]]:
    return [
        {
            "rank": row.rank,
            "entrant": row.entrant.number,
            "name": row.entrant.name,
            "points": str(row.points),
        }
        for row in standings(tournament)
    ]


class Archive:
    """An archive that is being read. Nothing of it is ever written out under its own names."""

    def __init__(self, content: bytes, source: str) -> None:
        self.source = source
        self._games: dict[str, bytes] = {}
        own: dict[str, bytes] = {}
        try:
            with unpacking(content, LARGEST_UNPACKED) as packed:
                for member in packed.infolist():
                    # Unpacking and packing again by hand adds a folder on top, and hidden files.
                    path = PurePosixPath(member.filename.replace("\\", "/"))
                    if member.file_size > LARGEST_RECORD:
                        raise Unreadable("file-too-large", most=LARGEST_RECORD // 2**20)
                    if path.name in (_TOURNAMENT, _STANDINGS):
                        own[path.name] = unpack(packed, member)
                    elif path.suffix == ".jsonl" and not path.name.startswith("."):
                        self._games[printable(str(path))] = unpack(packed, member)
            if _TOURNAMENT not in own:
                raise Unreadable("not-an-archive")
        except Unreadable as refusal:
            raise refusal.at(source=source) from None
        self.tournament, self._stated = read_record(own[_TOURNAMENT]), own.get(_STANDINGS, b"")

    def games(self, except_heads: Container[str | None] = ()) -> Iterator[tuple[str, Reading]]:
        """Each game's name in the archive, and its record. Those with such a head are not read."""
        for name, content in self._games.items():
            if last_hash(content) not in except_heads:
                yield name, read_record(content)

    def audit(self, head: str | None = None) -> Report:
        """One report on the tournament, each of its games, and the standings that it states."""
        reports, names = [], {}
        for name, reading in self.games():
            report, game = examine(reading, f"{self.source}/{name}")
            names[game.id if game else name] = name
            reports.append(report)

        def find(game_id: str) -> Reading | None:
            return read_record(self._games[names[game_id]]) if game_id in names else None

        report, tournament = audit_tournament(self.tournament, self.source, head, find)
        report = report.including(reports)
        if tournament and not self._states(_standings(tournament)):
            report = replace(report, findings=(*report.findings, fault("standings-differ")))
        return replace(report, events=report.events + sum(it.events for it in reports))

    def _states(self, rows: list[dict[str, Any]]) -> bool:
        try:
            return bool(orjson.loads(decode(self._stated)) == rows)
        except (ValueError, Unreadable):
            return False
