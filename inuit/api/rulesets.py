"""`inuit.Ruleset`."""

from pathlib import Path
from typing import Any

from inuit.api.calls import Immutable, as_text, explained, finding_rules
from inuit.rules import ruleset
from inuit.rules.rulesets.writer import write_rules


class Ruleset(Immutable):
    """A board, its dice, and every switch."""

    _how_to_get_one = "Ruleset.load(), Ruleset.from_toml() or game.rules"
    _rules: ruleset.Ruleset

    @classmethod
    @explained()
    def load(cls, name: str | Path | None = None) -> "Ruleset":
        """A built-in or a kept ruleset by its name, the one in a TOML file, or the default."""
        with finding_rules() as finder:
            return cls._made(_rules=finder.find(None if name is None else str(name)))

    @classmethod
    @explained()
    def from_toml(cls, text: str) -> "Ruleset":
        """The ruleset in some TOML."""
        with finding_rules() as finder:
            return cls._made(_rules=finder.parse(as_text(text)))

    @property
    def name(self) -> str:
        """What it is called."""
        return self._rules.name

    @property
    def holes(self) -> tuple[str, ...]:
        """The name of every hole, in board order."""
        return self._rules.board.names

    @explained()
    def neighbours(self, hole: str) -> tuple[str, ...]:
        """The holes that are one step from a hole."""
        board = self._rules.board
        return tuple(board.named(board.near[board.find(hole)]))

    @explained()
    def floe(self, hole: str) -> str:
        """The label of a hole's floe, as `position.melting` has it."""
        board = self._rules.board
        return board.spots[board.find(hole)].floe

    def as_toml(self) -> str:
        """A ruleset file that stands alone."""
        return write_rules(self._rules)

    def as_json(self) -> dict[str, Any]:
        """Every value, as `inuit rules --json` gives it."""
        return self._rules.model_dump(mode="json")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ruleset) and self._rules == other._rules

    def __hash__(self) -> int:
        return hash((self.name, self.holes))

    def __repr__(self) -> str:
        return f"<Ruleset {self.name!r}: {len(self.holes)} holes>"
