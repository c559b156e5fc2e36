"""Erasures whose old bytes are still to be cleared, and no statistics of personal text."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

PERSONAL_COLUMNS = [
    ("personal", "text"),
    ("personal", "name"),
    ("streams", "name"),
    ("origins", "path"),
    ("backups", "path"),
]


def upgrade() -> None:
    """Create the table. No earlier erasure is known to have finished, so each is due."""
    op.create_table("unscrubbed", sa.Column("digest", sa.Text, primary_key=True))
    op.execute("INSERT INTO unscrubbed SELECT digest FROM erased")
    if op.get_bind().dialect.name == "postgresql":
        # ANALYZE copies a column's values into pg_statistic. Setting its type drops those there.
        for table, column in PERSONAL_COLUMNS:
            op.execute(f"ALTER TABLE {table} ALTER COLUMN {column} TYPE text")
            op.execute(f"ALTER TABLE {table} ALTER COLUMN {column} SET STATISTICS 0")
