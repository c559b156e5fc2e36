"""The rows of links. Each has a number, the digest of its key, and whatever it grants."""

from collections.abc import Collection, Mapping
from types import SimpleNamespace

import sqlalchemy as sa

from inuit.log.sql.opening import StoreDatabase
from inuit.log.sql.tables import links

_COLUMNS = [column for column in links.c if column.name not in ("digest", "revoked")]
_NAMES = [column.name for column in _COLUMNS]
_VALID = sa.select(*_COLUMNS).where(~links.c.revoked)
_BY_DIGEST = _VALID.where(links.c.digest == sa.bindparam("digest"))


class LinkTable:
    """A link may have a `parent`, with which it is revoked."""

    def __init__(self, database: StoreDatabase) -> None:
        self._database = database

    def add(self, digest: str, grant: Mapping[str, object]) -> int:
        """Keep a new link, and return its number."""
        self._database.make()
        row = {**grant, "digest": digest, "revoked": False}
        with self._database.connect() as connection:
            return int(
                connection.execute(links.insert().returning(links.c.number), row).scalar_one()
            )

    def with_digest(self, digest: str) -> SimpleNamespace | None:
        """The link with that digest, unless it was revoked."""
        with self._database.transaction() as run:
            rows = run.rows(_BY_DIGEST, digest)
        return SimpleNamespace(**dict(zip(_NAMES, rows[0], strict=True))) if rows else None

    def listed(self, limit: int | None, offset: int) -> list[SimpleNamespace]:
        """The links that still work, newest first."""
        page = _VALID.order_by(links.c.number.desc()).limit(limit).offset(offset)
        with self._database.connect() as connection:
            return [SimpleNamespace(**row) for row in connection.execute(page).mappings()]

    def count_children(self, parent: int) -> int:
        """How many links were ever made with that one as their parent."""
        made = sa.select(sa.func.count()).where(links.c.parent == parent)
        with self._database.connect() as connection:
            return connection.execute(made).scalar_one()

    def revoke(self, number: int) -> bool:
        """Revoke a link and its children. Returns False if there is no such link."""
        if not self._database.is_made:
            return False
        family = (links.c.number == number) | (links.c.parent == number)
        with self._database.connect() as connection:
            return bool(
                connection.execute(links.update().where(family).values(revoked=True)).rowcount
            )

    def revoked_among(self, numbers: Collection[int]) -> set[int]:
        """Those of these links that no longer work."""
        query = sa.select(links.c.number).where(links.c.revoked, links.c.number.in_(numbers))
        with self._database.connect() as connection:
            return set(connection.scalars(query))
