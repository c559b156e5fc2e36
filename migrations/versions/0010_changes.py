"""The feed: a row for each write and each erasure."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    """Each stream that is there already becomes one change, with all its events."""
    op.create_table(
        "changes",
        sa.Column(
            "position",
            sa.BigInteger().with_variant(sa.Integer, "sqlite"),
            sa.Identity(),
            primary_key=True,
        ),
        sa.Column("stream", sa.Integer, nullable=False),
        sa.Column("after", sa.Integer, nullable=False),
        sa.Column("added", sa.Integer, nullable=False),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("checksum", sa.BigInteger),
    )
    op.execute("CREATE INDEX erasures ON changes (position) WHERE added = 0")
    # These stamps are not drawn, since a read-only store is upgraded anew each time it is opened.
    op.execute(
        """INSERT INTO changes (stream, after, added, stamp)
        SELECT key, 0, max(seq), substr(id, 1, 8) FROM streams JOIN events ON stream = key
        GROUP BY key, id ORDER BY key"""
    )
