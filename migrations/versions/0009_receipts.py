"""Where each write went to which its client had given an id."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    """Create the table."""
    op.create_table(
        "receipts",
        sa.Column("stream", sa.Integer, sa.ForeignKey("streams.key"), primary_key=True),
        sa.Column("write_id", sa.Text, primary_key=True),
        sa.Column("after", sa.Integer, nullable=False),
        sa.Column("added", sa.Integer, nullable=False),
    )
