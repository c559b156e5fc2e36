"""A store: many named streams in one database."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa

from inuit.log import schema, tables
from inuit.log.database import Database, Quick
from inuit.log.sql import SqlStream, key_of, was_erased
from inuit.log.stream import Listing
from inuit.text import normalise_name

_streams, _listings, _personal = tables.streams.c, tables.listings.c, tables.personal.c
_PAGE = 500
_NAME = sa.select(_streams.name).where(_streams.id == sa.bindparam("wanted"))
_LENGTH = sa.select(sa.func.max(tables.events.c.seq)).where(
    tables.events.c.stream == sa.bindparam("wanted")
)
_SECRET = sa.select(tables.secrets.c.secret).where(
    tables.secrets.c.commitment == sa.bindparam("wanted")
)


class Listed(NamedTuple):
    """A stream in a list, with the names and title that count."""

    name: str
    listing: Listing
    texts: dict[str, str]


class Filter(NamedTuple):
    """Which streams to list. Days are inclusive."""

    kind: str = "game"
    person: str | None = None
    state: str | None = None
    since: str | None = None
    until: str | None = None


class Store:
    """Opening a store creates or upgrades it."""

    def __init__(self, where: str | Path) -> None:
        self.database = Database(where)
        self.label = self.database.label
        schema.prepare(self.database)
        upsert = self.database.insert(tables.listings)
        newer = {column.name: upsert.excluded[column.name] for column in list(_listings)[1:]}
        self._put_listing = upsert.on_conflict_do_update(index_elements=["stream"], set_=newer)

    def stream(self, name: str) -> SqlStream:
        """The stream of that name, which need not exist yet."""
        return SqlStream(self, name)

    def name_of(self, stream_id: str) -> str | None:
        """The name of the stream with that id, if the store has it."""
        return self._text(_NAME, stream_id)

    def free_name(self, wish: str) -> str:
        """That name, or with a number added if it is taken."""

        def numbered(number: int) -> str:
            return f"{wish}-{number}" if number > 1 else wish

        # Doubling, then halving, keeps this quick when thousands of files have one name.
        low, high = 0, 1
        while self.stream(numbered(high)).exists():
            low, high = high, 2 * high
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.stream(numbered(middle)).exists() else (low, middle)
        return numbered(high)

    def rename(self, name: str, new: str) -> None:
        """Give a stream another name."""
        with self.database.connect() as connection:
            connection.execute(
                tables.streams.update().where(_streams.name == name).values(name=new)
            )

    def names(self) -> Iterator[str]:
        """The name of every stream, oldest first, read a page at a time."""
        last = 0
        while True:
            page = sa.select(_streams.key, _streams.name).where(_streams.key > last)
            with self.database.connect() as connection:
                rows = connection.execute(page.order_by(_streams.key).limit(_PAGE)).all()
            if not rows:
                return
            yield from (row.name for row in rows)
            last = rows[-1].key

    def listed(self, wanted: Filter, limit: int | None = None, offset: int = 0) -> list[Listed]:
        """The streams that pass a filter, newest first."""
        page = (
            sa.select(_streams.name, _streams.id, tables.listings)
            .join_from(tables.listings, tables.streams)
            .where(*_conditions(wanted))
            .order_by(_listings.stream.desc())
            .limit(limit)
            .offset(offset)
            .subquery()
        )
        its_texts = sa.and_(_personal.stream == page.c.stream, _personal.seq == page.c.texts_seq)
        query = sa.select(page, _personal.key, _personal.text).outerjoin(tables.personal, its_texts)
        found: dict[str, Listed] = {}
        with self.database.connect() as connection:
            for row in connection.execute(query.order_by(page.c.stream.desc())):
                if row.name not in found:
                    listing = Listing(
                        row.id, row.kind, row.state, row.day, orjson.loads(row.details)
                    )
                    found[row.name] = Listed(row.name, listing, {})
                if row.key is not None and row.key.startswith(row.texts_prefix):
                    found[row.name].texts[row.key.removeprefix(row.texts_prefix)] = row.text
        return list(found.values())

    def heads(self, ids: Sequence[str]) -> dict[str, tuple[str, str]]:
        """The head and the listed state of each of these streams that the store has."""
        events = tables.events.c
        last = (
            sa.select(events.line)
            .where(events.stream == _streams.key)
            .order_by(events.seq.desc())
            .limit(1)
        )
        query = sa.select(_streams.id, last.scalar_subquery(), _listings.state).join_from(
            tables.streams, tables.listings
        )
        found = {}
        with self.database.connect() as connection:
            for start in range(0, len(ids), _PAGE):
                for stream_id, line, state in connection.execute(
                    query.where(_streams.id.in_(ids[start : start + _PAGE]))
                ):
                    found[stream_id] = (orjson.loads(line)["hash"], state)
        return found

    def mentioning(self, kind: str, stream_id: str) -> list[str]:
        """The names of the streams of some kind whose listing refers to that stream."""
        holds = (_listings.kind == kind, _listings.details.contains(stream_id))
        with self.database.connect() as connection:
            return list(
                connection.scalars(sa.select(_streams.name).join(tables.listings).where(*holds))
            )

    def put_listing(self, run: Quick, stream: int, listing: Listing) -> None:
        """Set a stream's row in the lists."""
        _, kind, state, day, details, *texts = listing
        run.each(
            self._put_listing, [(stream, kind, state, day, orjson.dumps(details).decode(), *texts)]
        )

    def relist(self, name: str, length: int, listing: Listing) -> bool:
        """Set the listing made from a stream's first events. False if it has more by now."""
        with self.database.quick() as run:
            key = key_of(run, name)
            # Writing first takes the lock, so that no append slips in unseen after the count.
            self.put_listing(run, key, listing)
            return bool(run.value(_LENGTH, key) == length)

    def erased_among(self, digests: Sequence[str]) -> set[str]:
        """Those of the digests whose values were erased here."""
        with self.database.quick() as run:
            return {digest for digest in digests if was_erased(run, digest)}

    def erase(self, digests: Collection[str]) -> None:
        """Forget these personal values for good. `upkeep.scrub` then clears their old bytes."""
        if not digests:
            return
        rows = [{"digest": digest} for digest in digests]
        with self.database.connect() as connection:
            connection.execute(self.database.insert(tables.erased).on_conflict_do_nothing(), rows)
            gone = _personal.digest.in_(sa.select(tables.erased.c.digest))
            connection.execute(tables.personal.delete().where(gone))

    def keep_secret(self, commitment: str, secret: str) -> None:
        """Keep a secret under its commitment."""
        statement = self.database.insert(tables.secrets).on_conflict_do_nothing()
        with self.database.connect() as connection:
            connection.execute(statement, {"commitment": commitment, "secret": secret})

    def secret(self, commitment: str) -> str | None:
        """The secret for a commitment, if this store has it."""
        return self._text(_SECRET, commitment)

    def _text(self, query: sa.Select[Any], wanted: str) -> str | None:
        with self.database.quick() as run:
            found: str | None = run.value(query, wanted)
        return found

    def close(self) -> None:
        """Close every connection."""
        self.database.close()


def _conditions(wanted: Filter) -> Iterator[sa.ColumnElement[bool]]:
    yield _listings.kind == wanted.kind
    if wanted.state:
        yield _listings.state == wanted.state
    if wanted.since:
        yield _listings.day >= wanted.since
    if wanted.until:
        yield _listings.day <= wanted.until
    if wanted.person:
        named = sa.select(_personal.stream, _personal.seq).where(
            _personal.name == normalise_name(wanted.person)
        )
        yield sa.tuple_(_listings.stream, _listings.texts_seq).in_(named)
