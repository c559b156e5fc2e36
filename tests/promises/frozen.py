"""Opening what a release has left, and holding today's answers against its own."""

import contextlib
import sqlite3
from pathlib import Path

import psycopg


def holds(now, then):
    """Whether all that was said then is still said. Keys may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def restore(release, db):
    """Fill an empty database from that release's dump, with none of today's code."""
    if "://" in db:
        with psycopg.connect(db) as connection:
            connection.execute((release / "postgresql.sql").read_text(encoding="utf-8"))
    else:
        Path(db).parent.mkdir()
        with contextlib.closing(sqlite3.connect(db)) as connection:
            connection.executescript((release / "sqlite.sql").read_text(encoding="utf-8"))
