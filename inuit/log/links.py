"""Unguessable links, each of which gives a role. The store keeps only their digests."""

import secrets
import time
from collections.abc import Collection
from hashlib import sha256
from typing import Literal, NamedTuple, TypeAlias

import sqlalchemy as sa

from inuit.log.store import Store
from inuit.log.tables import links
from inuit.refusal import Forbidden, Missing

MOST_FORKS = 500
Role: TypeAlias = Literal["organiser", "scribe", "seat", "watcher"]


class Link(NamedTuple):
    """A role in the game or tournament with that id. `place` is a scribe's table, or a seat."""

    role: Role
    game: str | None = None
    tournament: str | None = None
    place: int | None = None
    anonymous: bool = False
    number: int = 0
    made: str = ""
    parent: int | None = None
    """The link whose holder made this one by forking. It shares that one's limits and its end."""

    @property
    def root(self) -> int:
        """The number of the link that the organiser handed out."""
        return self.parent or self.number


_VALID = sa.select(*(links.c[name] for name in Link._fields)).where(~links.c.revoked)
_BY_DIGEST = _VALID.where(links.c.digest == sa.bindparam("digest"))


def issue(store: Store, link: Link) -> tuple[Link, str]:
    """Make a link, and return it with its key, which cannot be looked up later."""
    key, link = (
        secrets.token_urlsafe(24),
        link._replace(made=time.strftime("%Y-%m-%d %H:%M", time.gmtime())),
    )
    row = {**link._asdict(), "digest": _digest(key), "revoked": False}
    del row["number"]
    with store.database.connect() as connection:
        made = sa.select(sa.func.count()).where(links.c.parent == link.parent)
        if link.parent and connection.execute(made).scalar_one() >= MOST_FORKS:
            raise Forbidden("too-many-forks", most=MOST_FORKS)
        number = connection.execute(links.insert().returning(links.c.number), row).scalar_one()
    return link._replace(number=number), key


def find(store: Store, key: str) -> Link | None:
    """The link with this key, unless it was revoked."""
    with store.database.quick() as run:
        found = [Link(*row) for row in run.rows(_BY_DIGEST, _digest(key))]
    return found[0]._replace(anonymous=bool(found[0].anonymous)) if found else None


def listed(store: Store, limit: int | None = None, offset: int = 0) -> list[Link]:
    """The links that still work, newest first."""
    with store.database.connect() as connection:
        page = _VALID.order_by(links.c.number.desc()).limit(limit).offset(offset)
        return [Link(*row) for row in connection.execute(page)]


def revoke(store: Store, number: int) -> None:
    """Make a link useless, and those that were made with it."""
    family = (links.c.number == number) | (links.c.parent == number)
    with store.database.connect() as connection:
        if not connection.execute(links.update().where(family).values(revoked=True)).rowcount:
            raise Missing("no-such-link", number=number)


def revoked_among(store: Store, numbers: Collection[int]) -> set[int]:
    """Those of these links that no longer work."""
    with store.database.connect() as connection:
        return set(
            connection.scalars(
                sa.select(links.c.number).where(links.c.revoked, links.c.number.in_(numbers))
            )
        )


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()
