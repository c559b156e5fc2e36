"""An in-memory store saved as texts under keys, which is all that a browser can keep."""

import contextlib
from collections.abc import Mapping
from functools import lru_cache

import msgspec

from inuit.app.loading import GAME
from inuit.app.locator import RecordLocator
from inuit.app.repository import RecordRef, Repository
from inuit.base.refusal import Missing, Refusal
from inuit.game.game import Game
from inuit.log.chain import as_bytes
from inuit.log.memory import MemoryStore
from inuit.log.reading import read_record
from inuit.log.streams import Receipt


class Snapshot:
    """The games, secrets and rulesets that some texts stand for. A damaged game is left out."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._store = MemoryStore()
        self.repository = Repository(RecordLocator(store=self._store))
        for key, text in sorted(texts.items()):
            kind, _, name = key.partition(":")
            if kind == "game":
                with contextlib.suppress(Refusal):
                    self.repository.save(RecordRef(GAME, self._store.stream(name)), _game_in(text))
            elif kind == "receipts":
                with contextlib.suppress(msgspec.DecodeError):
                    self._store.receipts[name] = msgspec.json.decode(text, type=dict[str, Receipt])
            elif kind in self._tables:
                self._tables[kind][name] = text
        self._marks = self._current_marks()

    def remove(self, id_or_name: str) -> None:
        """Take a game out."""
        if (version := self._store.version(id_or_name)) is None:
            raise Missing("not-served", name=id_or_name)
        self._store.remove(version.name)

    def changes(self) -> dict[str, str | None]:
        """The texts that differ since this was last asked, with None for those that have gone.

        A host that runs out of room keeps only the first of them. So a game comes after its secret,
        and before the receipts of its writes.
        """
        before, self._marks = self._marks, self._current_marks()
        changed = (key for key, mark in self._marks.items() if before.get(key) != mark)
        gone = dict.fromkeys(before.keys() - self._marks.keys())
        return gone | {key: self._text_of(key) for key in changed}

    @property
    def _tables(self) -> dict[str, dict[str, str]]:
        return {"secret": self._store.secrets, "ruleset": self._store.rulesets}

    def _current_marks(self) -> dict[str, str]:
        """For each key, a value to detect changes by: its text, or for a game its version.

        A version is enough because games only grow.
        """
        marks = {
            f"{kind}:{key}": text
            for kind, table in self._tables.items()
            for key, text in table.items()
        }
        marks |= {f"game:{name}": str(self._store.version(name)) for name in self._store.names()}
        return marks | {
            f"receipts:{name}": msgspec.json.encode(receipts).decode()
            for name, receipts in self._store.receipts.items()
        }

    def _text_of(self, key: str) -> str:
        if not key.startswith("game:"):
            return self._marks[key]
        return as_bytes(self._store.stream(key.removeprefix("game:")).read().events).decode()


@lru_cache(maxsize=128)
def _game_in(text: str) -> Game:
    """The verified game in a text. Cached, as another browser tab changes one game at a time."""
    return GAME.read(read_record(text.encode(errors="replace")), "")
