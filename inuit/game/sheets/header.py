"""Reads the lines that come once, before the turns."""

import datetime
import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from inuit.base.refusal import Missing, Unreadable
from inuit.base.text import LONGEST_NOTE, tidy
from inuit.game.events import Commitment, GameStarted
from inuit.game.game import Game
from inuit.game.rules_finder import BUILT_IN_ONLY, RulesFinder
from inuit.game.sheets.names import PLACE, check_players, listed_names, parted, seat_named
from inuit.game.sheets.statements import Statement, split_remarks
from inuit.game.sheets.words import Words, plain
from inuit.log.chain import new_id
from inuit.log.reading import FORMAT
from inuit.rules import ENGINE
from inuit.rules.ruleset import Ruleset


class SheetPlace(NamedTuple):
    """Where a sheet says that its game was played."""

    tournament: str | None = None
    round: int | None = None
    table: int | None = None


@dataclass
class Header:
    """A set-up as it is being typed. `finder` is where its rules are looked for."""

    finder: RulesFinder = BUILT_IN_ONLY
    names: list[str | None] = field(default_factory=list)
    named_rules: Ruleset | None = None
    date: str | None = None
    texts: dict[str, str | None] = field(default_factory=dict)
    engine: int = ENGINE
    keys: set[str] = field(default_factory=set)
    place: SheetPlace = field(default_factory=SheetPlace)
    known: tuple[str, ...] = ()
    """The players of a game that the sheet retells. It may call them by their first names."""

    @classmethod
    def of(cls, setup: GameStarted, finder: RulesFinder) -> "Header":
        """The header of a game that exists, ready to be changed."""
        names = [setup.personal[f"name.{seat}"] for seat in range(setup.seats)]
        texts = {key: text for key, text in setup.personal.items() if key in ("title", "scribe")}
        return cls(finder, names, setup.ruleset, setup.date, texts, setup.engine)

    @classmethod
    def retelling(cls, game: Game, finder: RulesFinder) -> "Header":
        """The header for a sheet of a game that exists. What the sheet does not say stays."""
        header = cls.of(game.history.setup, finder.for_game(game.rules))
        return replace(header, names=[], known=game.names)

    @property
    def rules(self) -> Ruleset:
        """The rules that were named, or else the default, which is looked up only once."""
        self.named_rules = self.named_rules or self.finder.default()
        return self.named_rules

    def take(self, statement: Statement) -> None:
        """Read one line, other than `start:`."""
        key, text = statement.key, statement.text
        if key in self.keys:
            raise Unreadable("header-twice", key=key)
        if key == "players":
            self.names = list(self._as_known(check_players(listed_names(text))))
        elif key == "rules":
            self.named_rules = self._read_rules(text)
        elif key == "date":
            self.date = read_date(text.partition("#")[0]) if text else None
        elif key == "tournament":
            self.place = self.place._replace(tournament=tidy(text.rstrip(",;")) or None)
        elif key in PLACE:
            self.place = self.place._replace(**{key: _read_number(text)})  # type: ignore[arg-type]
        elif text:
            self.texts[key] = tidy(text)
        else:
            self.texts.pop(key, None)
        self.keys.add(key)

    def for_start(self, text: str) -> "Header":
        """This header, with names split as in `with_seats` to match the holes of a start."""
        words = Words(split_remarks(text).text, self.rules.board.numbers)
        return self.with_seats(sum(word.kind == "hole" for word in words))

    def with_seats(self, count: int) -> "Header":
        """This header, with "Ben and Cleo" split in two if that makes `count` players."""
        names = parted([name or "?" for name in self.names])
        if len(names) == count > len(self.names):
            return replace(self, names=list(self._as_known(check_players(names))))
        return self

    def setup(self, game_id: str | None = None, dice: Commitment | None = None) -> GameStarted:
        """The first event of a record."""
        if not self.names:
            raise Unreadable("no-players")
        names = {f"name.{seat}": name for seat, name in enumerate(self.names)}
        texts = {"title": _title_of(self.place)} if any(self.place) and not self.known else {}
        return GameStarted(
            format=FORMAT,
            id=game_id or new_id(),
            engine=self.engine,
            seats=len(self.names),
            date=self.date,
            dice=dice,
            ruleset=self.rules,
            personal=names | dict(sorted((texts | self.texts).items())),
        )

    def _as_known(self, typed: list[str]) -> list[str]:
        seats = [seat_named(name, self.known) for name in typed]
        known = [self.known[seat] for seat in seats if seat is not None]
        return known if len(set(known)) == len(typed) else typed

    def _read_rules(self, text: str) -> Ruleset:
        finder = self.finder
        try:
            if text.startswith("\n") and text.strip():
                rules = finder.parse(text)
            else:
                rules = finder.find(re.split(r"\s#", text)[0].strip())
        except Missing as missing:
            raise Unreadable.of(missing.notice) from None
        if finder.must_match and rules != finder.default():
            raise Unreadable("two-rulesets", name=rules.name, asked=finder.default().name)
        return rules


def _title_of(place: SheetPlace) -> str:
    numbers = "-".join(str(number) for number in place[1:] if number)
    return f"{place.tournament or ''} {numbers}".strip()[-LONGEST_NOTE:]


def _read_number(text: str) -> int | None:
    word = plain(text.partition("#")[0]).strip(" .,;")
    if word and not re.fullmatch("0?[1-9][0-9]{0,3}", word):
        raise Unreadable("not-a-place", word=word)
    return int(word) if word else None


def read_date(text: str) -> str:
    """A day written as 2026-03-14 or 14.3.2026. Slashes leave day and month in doubt."""
    day = re.sub(r"\s*([-.])\s*", r"\1", plain(text[:100]).strip(" ,;"))
    for form in ("%Y-%m-%d", "%d.%m.%Y"):
        try:
            return datetime.datetime.strptime(day, form).date().isoformat()
        except ValueError:
            continue
    raise Unreadable("bad-date", word=text.strip())
