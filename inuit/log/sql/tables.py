"""The store's tables as they are after the last migration. A test holds the two together.

Personal text is stored once: `events` has its digests, and `personal` the texts. So an erasure only
deletes rows there, and the guard against changing `events` has no exception.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Identity,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

REVISION = "0010"

metadata = MetaData()


def _stream() -> Column[int]:
    return Column("stream", Integer, ForeignKey("streams.key"), primary_key=True)


streams = Table(
    "streams",
    metadata,
    Column("key", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False, unique=True),
)

# Each line has digests in the place of its personal values, so that it never has to change.
events = Table(
    "events",
    metadata,
    _stream(),
    Column("seq", Integer, primary_key=True),
    Column("line", Text, nullable=False),
)

# The only place where personal text is kept. `name` is a name's normalised form, for searches.
personal = Table(
    "personal",
    metadata,
    _stream(),
    Column("seq", Integer, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("digest", Text, nullable=False, index=True),
    Column("salt", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("name", Text, index=True),
)

# A write's id is taken in the same transaction as its events, so it is stored at most once.
receipts = Table(
    "receipts",
    metadata,
    _stream(),
    Column("write_id", Text, primary_key=True),
    Column("after", Integer, nullable=False),
    Column("added", Integer, nullable=False),
)

# The feed. A write `added` so many events `after` so many, and an erasure added none.
changes = Table(
    "changes",
    metadata,
    Column("position", BigInteger().with_variant(Integer, "sqlite"), Identity(), primary_key=True),
    Column("stream", Integer, nullable=False),
    Column("after", Integer, nullable=False),
    Column("added", Integer, nullable=False),
    Column("stamp", Text, nullable=False),
    Column("checksum", BigInteger),
)
IS_ERASURE = text("added = 0")
Index("erasures", changes.c.position, sqlite_where=IS_ERASURE, postgresql_where=IS_ERASURE)

erased = Table("erased", metadata, Column("digest", Text, primary_key=True))

# The digests of erased values whose old bytes may still be on the disk. A stream's name or a path
# that was erased has no digest, and is noted under a random one.
unscrubbed = Table("unscrubbed", metadata, Column("digest", Text, primary_key=True))

# `day` is a day that the record states, or else the time of its first event.
listings = Table(
    "listings",
    metadata,
    _stream(),
    Column("kind", Text, nullable=False, index=True),
    Column("state", Text, nullable=False),
    Column("day", Text, nullable=False),
    Column("details", Text, nullable=False),
    Column("texts_seq", Integer, nullable=False),
    Column("texts_prefix", Text, nullable=False),
)

backups = Table("backups", metadata, Column("path", Text, primary_key=True))

secrets = Table(
    "secrets",
    metadata,
    Column("commitment", Text, primary_key=True),
    Column("secret", Text, nullable=False),
)

# Kept rulesets, and which is the default. No record refers to these rows: each has its own copy.
rulesets = Table(
    "rulesets",
    metadata,
    Column("key", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

# The file of which a stream is a copy. The path is percent-encoded, as it need not be text.
origins = Table(
    "origins",
    metadata,
    Column("id", Text, primary_key=True),
    Column("path", Text, nullable=False, unique=True),
)

# What a link grants is kept as it is given. Only number, digest, revoked and parent are used here.
links = Table(
    "links",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("game", Text),
    Column("tournament", Text),
    Column("place", Integer),
    Column("anonymous", Boolean, nullable=False),
    Column("revoked", Boolean, nullable=False),
    Column("made", Text, nullable=False),
    Column("parent", Integer, index=True),
)
