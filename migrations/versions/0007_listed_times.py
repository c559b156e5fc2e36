"""Times that say which zone they are in: those of links, and those of listings."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_LINES = sa.text(
    """SELECT listings.stream, listings.texts_prefix, first.line, setup.line FROM listings
    JOIN events first ON first.stream = listings.stream AND first.seq = 1
    JOIN events setup ON setup.stream = listings.stream AND setup.seq = listings.texts_seq"""
)
_SET = sa.text("UPDATE listings SET day = :at WHERE stream = :stream")


def upgrade() -> None:
    """A listing gets the time of its first event, unless its record states a day."""
    op.execute("UPDATE links SET made = replace(made, ' ', 'T') || 'Z'")
    connection, times = op.get_bind(), []
    for stream, prefix, first, setup in connection.execute(_LINES):
        try:
            if not _setup_in(json.loads(setup), prefix).get("date"):
                times.append({"stream": stream, "at": str(json.loads(first)["at"])})
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # A damaged record keeps its day.
    if times:
        connection.execute(_SET, times)


def _setup_in(event: Any, prefix: str) -> Any:
    """The set-up that counts. One that a correction brought has the prefix `EDIT.1.`."""
    if not prefix:
        return event["data"]
    return event["data"]["edits"][int(prefix.partition(".")[0]) - 1]["events"][0]["data"]
