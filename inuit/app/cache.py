"""Stored records that were read lately. The store alone decides whether one is still current."""

import threading
from collections import OrderedDict
from typing import Any

from inuit.log.streams import StreamVersion

_ROOM = 400


class RecordCache:
    """Saves reading a record again while its version is unchanged."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, tuple[StreamVersion, Any]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, version: StreamVersion) -> object:
        """The record at that version or later, if it is kept."""
        kept, record = self._kept.get(version.id, (version, None))
        return (
            record if kept.erasures == version.erasures and kept.length >= version.length else None
        )

    def put(self, version: StreamVersion, record: Any) -> None:
        """Keep a record that was read at that version or later."""
        with self._lock:
            self._kept[version.id] = (version._replace(length=len(record.events)), record)
            self._kept.move_to_end(version.id)
            if len(self._kept) > _ROOM:
                self._kept.popitem(last=False)

    def advance(self, before: object, after: Any) -> None:
        """If `before` is what is kept, keep in its place the record that was made from it."""
        if (kept := self._kept.get(after.id)) and kept[1] is before:
            self.put(kept[0], after)
