"""A cheap look at whether streams have changed, for those who keep a copy or wait for news."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from inuit.log import tables
from inuit.log.store import Store

_streams = tables.streams.c


class Mark(NamedTuple):
    """While a stream's mark is the same, so is all that reading it gives.

    It counts within one stream, where `seq` has no gaps. A number shared by all streams would
    not do, since PostgreSQL can commit a higher one first.
    """

    id: str
    name: str
    length: int
    erasures: int


_MARKS = sa.select(
    _streams.id,
    _streams.name,
    sa.select(sa.func.max(tables.events.c.seq))
    .where(tables.events.c.stream == _streams.key)
    .scalar_subquery(),
    sa.select(sa.func.count()).select_from(tables.erased).scalar_subquery(),
)
_ONE = _MARKS.where(
    sa.or_(_streams.id == sa.bindparam("ref"), _streams.name == sa.bindparam("ref"))
)
_MANY = _MARKS.where(_streams.id.in_(sa.bindparam("ids", expanding=True)))


def mark_of(store: Store, ref: str) -> Mark | None:
    """The mark of the stream with that id, or else with that name."""
    with store.database.quick() as run:
        marks = [Mark(*row) for row in run.rows(_ONE, ref, ref)]
    return min(marks, key=lambda mark: mark.id != ref, default=None)


def marks_of(store: Store, ids: Collection[str]) -> dict[str, Mark]:
    """The marks of the streams with these ids."""
    with store.database.connect() as connection:
        return {row[0]: Mark(*row) for row in connection.execute(_MANY, {"ids": list(ids)})}
