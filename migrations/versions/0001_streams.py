"""Streams, their events behind a guard, personal values that can be erased, and listings."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

REFUSAL = "events are append-only"

SQLITE_GUARD = [
    f"""CREATE TRIGGER events_no_{verb.lower()} BEFORE {verb} ON events
        BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"""
    for verb in ("UPDATE", "DELETE")
] + [
    # INSERT OR REPLACE deletes a row without firing the trigger for DELETE.
    f"""CREATE TRIGGER events_no_replace BEFORE INSERT ON events
        WHEN EXISTS (SELECT 1 FROM events WHERE stream = NEW.stream AND seq = NEW.seq)
        BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"""
]
POSTGRESQL_GUARD = [
    f"""CREATE FUNCTION events_refuse_change() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE EXCEPTION '{REFUSAL}'; END $$""",
    """CREATE TRIGGER events_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON events
        FOR EACH STATEMENT EXECUTE FUNCTION events_refuse_change()""",
]


def _stream() -> sa.Column[int]:
    return sa.Column("stream", sa.Integer, sa.ForeignKey("streams.key"), primary_key=True)


def upgrade() -> None:
    """Create the tables."""
    op.create_table(
        "streams",
        sa.Column("key", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
    )
    op.create_table(
        "events",
        _stream(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("line", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "personal",
        _stream(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, index=True),
        sa.Column("salt", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("name", sa.Text, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table("erased", sa.Column("digest", sa.Text, primary_key=True))
    op.create_table(
        "listings",
        _stream(),
        sa.Column("kind", sa.Text, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("day", sa.Text, nullable=False),
        sa.Column("details", sa.Text, nullable=False),
        sa.Column("texts_seq", sa.Integer, nullable=False),
        sa.Column("texts_prefix", sa.Text, nullable=False),
    )
    op.create_table("backups", sa.Column("path", sa.Text, primary_key=True))
    for statement in SQLITE_GUARD if op.get_bind().dialect.name == "sqlite" else POSTGRESQL_GUARD:
        op.execute(statement)
