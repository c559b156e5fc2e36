"""What no restore takes back: erasures, revocations, secrets and rulesets.

Each restore writes all that the store knows of these into the backup's copy, also where the backup
has nothing that they refer to. So the next restore finds them again.
"""

import contextlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from inuit.base.refusal import Damaged
from inuit.log.reading import hash_in
from inuit.log.sql import feed, schema, tables
from inuit.log.sql.database import Database
from inuit.log.store import Store
from inuit.log.streams import ERASED_NAME, ErasedTextInBackup

_streams, _events, _links = tables.streams.c, tables.events.c, tables.links.c
_KINDS = sa.select(_streams.id, tables.listings.c.kind).join(tables.listings)
_ENDS = sa.select(_events.stream, sa.func.max(_events.seq)).group_by(_events.stream)
_LAST_LINES = (
    sa.select(_streams.id, _events.seq, _events.line)
    .join(tables.events)
    .where(sa.tuple_(_events.stream, _events.seq).in_(_ENDS))
    .order_by(_streams.key)
)


class Contents(NamedTuple):
    """What a restore must know of a store. Streams go by their ids, and None could not be read."""

    names: dict[str, str]
    heads: dict[str, tuple[int, str | None]]
    """The `seq` and the hash of each stream's last event."""
    kinds: dict[str, str]
    held: set[str] | None
    """The digests of its personal values."""
    erased: set[str] | None
    links: list[Any] | None
    secrets: list[Any] | None
    rulesets: list[Any] | None
    backups: set[str]

    @classmethod
    def of(cls, connection: sa.Connection, database: Database) -> Self:
        """Read a store of any revision. One damaged table does not hide the others."""

        def rows(table: sa.Table, query: sa.Executable | None = None) -> list[Any] | None:
            with contextlib.suppress(Damaged), database.refusing():
                if table not in schema.tables_in(connection):
                    return []
                return list(connection.execute(table.select() if query is None else query))
            return None

        def values(table: sa.Table, column: str) -> set[str] | None:
            found = rows(table, sa.select(table.c[column]))
            return None if found is None else {row[0] for row in found}

        return cls(
            {row.id: row.name for row in rows(tables.streams) or ()},
            {
                row.id: (row.seq, hash_in(row.line))
                for row in rows(tables.events, _LAST_LINES) or ()
            },
            dict(rows(tables.listings, _KINDS) or ()),
            values(tables.personal, "digest"),
            values(tables.erased, "digest"),
            rows(tables.links),
            rows(tables.secrets),
            rows(tables.rulesets),
            values(tables.backups, "path") or set(),
        )


UNKNOWN = Contents({}, {}, {}, None, None, None, None, None, set())


class Carrier(NamedTuple):
    """The two steps that need to know what the stored texts mean."""

    follow: Callable[[Store, Contents], ErasedTextInBackup]
    """Finds where a backup's copy names erased people, and records their matches in it."""
    merge: Callable[[Mapping[str, str], Mapping[str, str]], Mapping[str, str]]
    """Joins the store's rulesets with the backup's."""


class Restored(NamedTuple):
    """What a restore did."""

    kept: Path | None
    """Where the store is that was replaced, if there was one."""
    erased_again: int
    knew_all: bool
    """False if the store was too damaged, or too new, to tell what had to be carried over."""
    may_name_erased: bool


def carry_over(now: Contents, copy: Store, kept: Path | None, carrier: Carrier) -> Restored:
    """Give a backup's copy what the store has `now`, and must not lose."""
    with copy.database.connect() as connection:
        names = {row.id: row.name for row in connection.execute(tables.streams.select())}
    returning = carrier.follow(copy, now)
    digests = returning.digests | (now.erased or set())
    again = copy.held_among(digests)
    renamed = {
        name: later
        for stream_id, name in names.items()
        if (later := now.names.get(stream_id, name)) != name and later.startswith(ERASED_NAME)
    }
    renamed |= dict.fromkeys(sorted(returning.stream_names - renamed.keys()), ERASED_NAME)
    with copy.erasure.begin() as eraser:
        eraser.erase(digests, renamed)
    copy.rulesets.update(carrier.merge(dict(now.rulesets or ()), dict(copy.rulesets)))
    with copy.database.connect() as connection:
        _revoke(connection, [row for row in now.links or () if row.revoked])
        for row in now.secrets or ():
            connection.execute(copy.database.insert_new(tables.secrets), row._asdict())
        feed.begin_another_history(connection)
        connection.execute(tables.origins.delete())
        connection.execute(tables.backups.delete())
        for path in now.backups | ({str(kept.resolve())} if kept else set()):
            connection.execute(tables.backups.insert(), {"path": path})
    copy.erasure.scrub()
    is_related = not now.names.keys().isdisjoint(names)
    knew_all = is_related and None not in (now.erased, now.links, now.secrets, now.rulesets)
    return Restored(kept, len(again), knew_all, returning.may_be_more)


def _revoke(connection: sa.Connection, revoked: list[Any]) -> None:
    """Revoke these links and their children. One that is not there is added, as revoked."""
    revoking = tables.links.update().values(revoked=True)
    for link in revoked:
        if not connection.execute(revoking.where(_links.digest == link.digest)).rowcount:
            # Its numbers may mean other links here.
            row = {
                key: value
                for key, value in link._asdict().items()
                if key not in ("number", "parent")
            }
            connection.execute(tables.links.insert(), row)
    parents = sa.select(_links.number).where(_links.revoked)
    connection.execute(revoking.where(_links.parent.in_(parents)))
