"""Forks are listed apart from games, and PostgreSQL's erasures are due to be scrubbed again."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    """A transaction in another database could keep a scrub from working, and nothing noticed."""
    op.execute(
        """UPDATE listings SET kind = 'fork' WHERE kind = 'game'
        AND stream IN (SELECT stream FROM events WHERE line LIKE '%"type":"game_forked"%')"""
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute("INSERT INTO unscrubbed SELECT digest FROM erased ON CONFLICT DO NOTHING")
