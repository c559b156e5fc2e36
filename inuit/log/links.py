"""Unguessable keys, of which a store keeps only the digests. What one grants is not known here."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from hashlib import sha256
from types import SimpleNamespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inuit.log.store import Store


def issue(store: Store, grant: Mapping[str, object]) -> tuple[int, str]:
    """Keep a grant, and return its number and its key, which cannot be looked up later."""
    key = secrets.token_urlsafe(24)
    return store.links.add(_digest(key), grant), key


def find(store: Store, key: str) -> SimpleNamespace | None:
    """What this key grants, with its number, unless it was revoked."""
    return store.links.with_digest(_digest(key))


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()
