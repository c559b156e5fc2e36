"""Reads the lines that come once, before the turns."""

import datetime
import re
from dataclasses import dataclass, field
from pathlib import Path

from inuit.game.events import Commitment, GameStarted, note, ruling
from inuit.game.ruleset_files import find_rules
from inuit.game.sheets.names import check_players
from inuit.game.sheets.statements import Statement, split_remarks
from inuit.game.sheets.words import plain, read_hole
from inuit.log.chain import new_id
from inuit.log.reading import FORMAT
from inuit.models import Event
from inuit.refusal import Missing, Unreadable
from inuit.rules import ENGINE
from inuit.rules.events import FigurePlaced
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
            self.names = list(check_players(text.rstrip(", \t").split(",")))
        elif key == "rules":
            self.rules = self._read_rules(text)
        elif key == "date":
            self.date = read_date(text.partition("#")[0]) if text else None
        elif text:
            self.texts[key] = tidy(text)
        else:
            self.texts.pop(key, None)
        self.keys.add(key)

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
            raise Unreadable(missing.code, **missing.values) from None


def read_start(text: str, seats: int) -> list[Event]:
    """Each player's first hole, and perhaps a ruling and a note."""
    remarks = split_remarks(text)
    holes = [read_hole(word) for word in plain(remarks.text).split()]
    if len(holes) != seats:
        raise Unreadable("start-count", found=len(holes), expected=seats)
    if remarks.ruling == "":
        raise Unreadable("ruling-without-reason")
    events: list[Event] = [FigurePlaced(seat=seat, hole=hole) for seat, hole in enumerate(holes)]
    events += [ruling(remarks.ruling)] if remarks.ruling else []
    return [*events, note(remarks.note)] if remarks.note else events


def read_date(text: str) -> str:
    """A day written as 2026-03-14 or 14.3.2026. Slashes leave day and month in doubt."""
    for form in ("%Y-%m-%d", "%d.%m.%Y"):
        try:
            return datetime.datetime.strptime(plain(text), form).date().isoformat()
        except ValueError:
            continue
    raise Unreadable("bad-date", word=text.strip())
