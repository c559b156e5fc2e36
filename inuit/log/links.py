"""Unguessable keys, of which a store keeps only the digests. What one grants is not known here."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING

from inuit.log import disk
from inuit.log.file import turn_to_write

if TYPE_CHECKING:
    from inuit.log.store import Store


def issue(store: Store, grant: Mapping[str, object]) -> tuple[int, str]:
    """Keep a grant, and return its number and its key, which cannot be looked up later."""
    key = secrets.token_urlsafe(24)
    return store.links.add(_digest(key), grant), key


def find(store: Store, key: str) -> SimpleNamespace | None:
    """What this key grants, with its number, unless it was revoked."""
    return store.links.with_digest(_digest(key))


@contextlib.contextmanager
def key_file(path: Path) -> Iterator[Path]:
    """A file for a key, which only its owner can read, and nobody else writes meanwhile."""
    with disk.writing_to(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with turn_to_write(path) as file:
        file.touch(mode=0o600)
        yield file


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()
