"""What lies beside a tournament's record in an archive: its games, and its stated standings."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from inuit.base.files import decode
from inuit.base.refusal import Unreadable
from inuit.tournament.standings import standings
from inuit.tournament.tournament import Tournament

TOURNAMENT_FILE, STANDINGS_FILE = "tournament.jsonl", "standings.json"


def standings_beside(record: Path) -> Path | None:
    """The standings' file, if this is the tournament's record in an unpacked archive."""
    path = record.with_name(STANDINGS_FILE) if record.name == TOURNAMENT_FILE else None
    return path if path and path.is_file() else None


def games_beside(record: Path) -> list[Path]:
    """The games' records, if this is the tournament's in an unpacked archive."""
    return sorted(record.parent.glob("games/[!.]*.jsonl")) if standings_beside(record) else []


def stated_standings(tournament: Tournament) -> bytes:
    """What the standings' file holds."""
    return msgspec.json.format(msgspec.json.encode(_rows(tournament)))


def states_standings(content: bytes, tournament: Tournament, *, but: str | None = None) -> bool:
    """Whether a file says the same, in whatever layout, `but` for the values of one key."""

    def in_order(pairs: Iterable[tuple[str, Any]]) -> list[tuple[str, Any]]:
        return sorted(pair for pair in pairs if pair[0] != but)

    try:
        # Compare pairs, so that a duplicate key fails: parsers differ in which one they take.
        stated = json.loads(decode(content).text, object_pairs_hook=in_order)
        return bool(stated == [in_order(row.items()) for row in _rows(tournament)])
    except (ValueError, TypeError, RecursionError, Unreadable):
        return False


def _rows(tournament: Tournament) -> list[dict[str, Any]]:
    return [
        {
            "rank": row.rank,
            "entrant": row.entrant.number,
            "name": row.entrant.name,
            "points": str(row.points),
        }
        for row in standings(tournament)
    ]
