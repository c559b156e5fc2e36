"""Finding a ruleset by what a user calls it: a built-in one, a kept one, or a file."""

import contextlib
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol, Self

from inuit.base.files import LARGEST_TYPED_FILE, decode, read_bytes
from inuit.base.refusal import Missing, Refusal, Unreadable
from inuit.base.spelling import nearest
from inuit.base.text import normalise_name
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import BUILT_IN, STANDARD, built_in, parse_rules

_MOST_FILES = 50


class Kept(Protocol):
    """The rulesets that a store knows by name."""

    def named(self, name: str) -> Ruleset | None:
        """The one that is called so, if any."""

    def names(self) -> list[str]:
        """What they are called."""

    def default(self) -> Ruleset | None:
        """The one for games that name none, if one was chosen."""


@dataclass(frozen=True)
class RulesFinder:
    """Where rulesets are looked for. With no `folder`, no file is opened."""

    folder: Path | None = None
    kept: Kept | None = None
    game_rules: Ruleset | None = None
    """The rules that the game has, or was given. They take the place of the store's default."""
    must_match: bool = False
    """Whether a sheet may name no other rules than those."""

    def for_game(self, rules: Ruleset) -> Self:
        """The finder for a game that has these rules, whatever was kept under their name since."""
        return replace(self, game_rules=rules)

    def default(self) -> Ruleset:
        """The rules of a game that names none."""
        return self.game_rules or (self.kept and self.kept.default()) or built_in(STANDARD)

    def find(self, name: str | None) -> Ruleset:
        """What has that name: a built-in ruleset, the game's own, a kept one, or else a file."""
        if not name:
            return self.default()
        if name.lower() in BUILT_IN:
            return built_in(name.lower())
        if self.game_rules and can_be_kept(name) and key_of(self.game_rules.name) == key_of(name):
            return self.game_rules
        try:
            found = self._kept(name)
        except Refusal:  # A store that is out of reach must not hide a file.
            if not (found := self._in_file(name)):
                raise
        if found := found or self._in_file(name):
            return found
        names = [*BUILT_IN, *(self.kept.names() if self.kept and can_be_kept(name) else ())]
        missing, near = Missing("no-such-rules", name=name, choices=names), nearest(name, names)
        raise missing.hint("did-you-mean", text=near[0]) if near else missing

    def parse(self, text: str, name: str = "house rules") -> Ruleset:
        """The ruleset in some TOML, which may extend a kept one."""
        return parse_rules(text, name, self._kept)

    def _kept(self, name: str) -> Ruleset | None:
        return self.kept.named(name) if self.kept and can_be_kept(name) else None

    def _in_file(self, name: str) -> Ruleset | None:
        """The file of that name; or else the only one in the folder whose ruleset is called so."""
        if self.folder is None:
            return None
        path = self.folder / name.replace("\\", "/")
        with contextlib.suppress(OSError, ValueError):
            if not path.exists():
                files = sorted(self.folder.glob("*.toml"))[:_MOST_FILES]
                called = [path for path in files if path.stem == name] or [
                    path for path in files if self._name_in(path) == name.lower()
                ]
                path = called[0] if len(called) == 1 else path
        try:
            return self.parse(_text_in(path), path.stem)
        except Missing:
            return None
        except Unreadable as refusal:
            raise refusal.at(source=str(path)) from None

    def _name_in(self, path: Path) -> str | None:
        with contextlib.suppress(Refusal):
            return self.parse(_text_in(path), path.stem).name.lower() if path.is_file() else None
        return None


BUILT_IN_ONLY = RulesFinder()


def key_of(name: str) -> str:
    """The form in which names of rulesets are compared, so that "Our box" is also `our-box`."""
    return re.sub(r"[\s_-]+", "-", normalise_name(name))


def can_be_kept(name: str) -> bool:
    """Whether a name can be typed wherever rules are named, and is never taken for a file's."""
    return name.isprintable() and not re.search(r"^\W|[/\\#]|\.toml$", name, re.IGNORECASE)


def _text_in(path: Path) -> str:
    return decode(read_bytes(path, LARGEST_TYPED_FILE)).text
