"""Reads a store's rulesets without opening it as a store, which would also upgrade it.

Commands that otherwise touch only files do this, so for a SQLite file it loads no SQLAlchemy.
"""

import contextlib
import sqlite3
from pathlib import Path

from inuit.log.address import is_file

_RULESETS = "SELECT key, text FROM rulesets"
_NONE_THERE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_NOTADB)
"""What SQLite says of an older store, or of a file that never was one."""


def rulesets_in(where: str | Path) -> dict[str, str]:
    """The texts by their keys, in a store that exists."""
    if is_file(where):
        address = f"{Path(where).expanduser().resolve().as_uri()}?mode=rw"
        try:
            with contextlib.closing(sqlite3.connect(address, uri=True)) as connection:
                return dict(connection.execute(_RULESETS))
        except sqlite3.Error as error:
            # Python's own error for a stored text that is not UTF-8 has no code.
            if getattr(error, "sqlite_errorcode", None) in _NONE_THERE:
                return {}
    # This also waits for a store that is busy, and puts any other trouble into words.
    from inuit.log.sql import schema, tables
    from inuit.log.sql.database import Database

    with contextlib.closing(Database(where)) as database, database.connect() as reading:
        is_there = tables.rulesets in schema.tables_in(reading)
        rows = reading.exec_driver_sql(_RULESETS).all() if is_there else []
    return {row.key: row.text for row in rows}
