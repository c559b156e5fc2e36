"""Reads the lines that come once, before the turns."""

import datetime
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from inuit.game.events import Commitment, GameStarted
from inuit.game.ruleset_files import find_rules
from inuit.game.sheets.names import check_players, listed_names, parted
from inuit.game.sheets.statements import Statement, split_remarks
from inuit.game.sheets.words import Words, plain
from inuit.log.chain import new_id
from inuit.log.reading import FORMAT
from inuit.refusal import Missing, Unreadable
from inuit.rules import ENGINE
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import STANDARD, parse_rules
from inuit.text import tidy


@dataclass
class Header:
    """A set-up as it is being typed. `folder` is where rules files are looked for, if anywhere."""

    folder: Path | None = None
    names: list[str | None] = field(default_factory=list)
    rules: Ruleset = field(default_factory=lambda: find_rules(STANDARD))
    date: str | None = None
    texts: dict[str, str | None] = field(default_factory=dict)
    engine: int = ENGINE
    keys: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, setup: GameStarted, folder: Path | None) -> "Header":
        """The header of a game that exists, ready to be changed."""
        names = [setup.personal[f"name.{seat}"] for seat in range(setup.seats)]
        texts = {key: text for key, text in setup.personal.items() if key in ("title", "scribe")}
        return cls(folder, names, setup.ruleset, setup.date, texts, setup.engine)

    def take(self, statement: Statement) -> None:
        """Read one line, other than `start:`."""
        key, text = statement.key, statement.text
        if key in self.keys:
            raise Unreadable("header-twice", key=key)
        if key == "players":
            self.names = list(check_players(listed_names(text)))
        elif key == "rules":
            self.rules = self._read_rules(text)
        elif key == "date":
            self.date = read_date(text.partition("#")[0]) if text else None
        elif text:
            self.texts[key] = tidy(text)
        else:
            self.texts.pop(key, None)
        self.keys.add(key)

    def for_start(self, text: str) -> "Header":
        """This header, with as many seats as a start has holes if its names allow that."""
        words = Words(split_remarks(text).text, self.rules.board.numbers)
        return self.with_seats(sum(word.kind == "hole" for word in words))

    def with_seats(self, count: int) -> "Header":
        """This header; or with "Ben and Cleo" as two, if that gives so many players."""
        names = parted([name or "?" for name in self.names])
        if len(names) == count > len(self.names):
            return replace(self, names=list(check_players(names)))
        return self

    def setup(self, game_id: str | None = None, dice: Commitment | None = None) -> GameStarted:
        """The first event of a record."""
        if not self.names:
            raise Unreadable("no-players")
        names = {f"name.{seat}": name for seat, name in enumerate(self.names)}
        return GameStarted(
            format=FORMAT,
            id=game_id or new_id(),
            engine=self.engine,
            seats=len(self.names),
            date=self.date,
            dice=dice,
            ruleset=self.rules,
            personal=names | dict(sorted(self.texts.items())),
        )

    def _read_rules(self, text: str) -> Ruleset:
        if not text.strip():
            return find_rules(STANDARD)
        if text.startswith("\n"):
            return parse_rules(text)
        try:
            return find_rules(re.split(r"\s#", text)[0].strip(), self.folder)
        except Missing as missing:
            raise Unreadable.of(missing.notice) from None


def read_date(text: str) -> str:
    """A day written as 2026-03-14 or 14.3.2026. Slashes leave day and month in doubt."""
    day = re.sub(r"\s*([-.])\s*", r"\1", plain(text[:100]).strip(" ,;"))
    for form in ("%Y-%m-%d", "%d.%m.%Y"):
        try:
            return datetime.datetime.strptime(day, form).date().isoformat()
        except ValueError:
            continue
    raise Unreadable("bad-date", word=text.strip())
