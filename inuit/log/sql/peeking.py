"""Reads a store's rulesets without upgrading the store.

Commands that otherwise touch only files do this, so for a SQLite file it loads no SQLAlchemy.
"""

import contextlib
import sqlite3
from pathlib import Path

from inuit.log.address import is_absent, is_file

_RULESETS = "SELECT key, text FROM rulesets"


def rulesets_in(where: str | Path) -> dict[str, str] | None:
    """The texts by their keys, or None if there is no store."""
    if is_absent(where):
        return None
    if is_file(where):
        address = f"{Path(where).expanduser().resolve().as_uri()}?mode=rw"
        with (
            contextlib.suppress(sqlite3.Error),
            contextlib.closing(sqlite3.connect(address, uri=True)) as connection,
        ):
            return dict(connection.execute(_RULESETS))
    # This also waits for a store that is busy, and puts any other trouble into words.
    from inuit.log.sql import schema, tables
    from inuit.log.sql.opening import StoreDatabase

    with (
        contextlib.closing(StoreDatabase(where, prepare=lambda _: None)) as database,
        database.connect() as reading,
    ):
        is_there = tables.rulesets in schema.tables_in(reading)
        rows = reading.exec_driver_sql(_RULESETS).all() if is_there else []
    return {row.key: row.text for row in rows} if database.is_made else None
