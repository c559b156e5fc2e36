"""`inuit.Game`, `inuit.Turn` and `inuit.load`."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from inuit.api.calls import Immutable, as_text, explained, finding_rules, opened, writable
from inuit.api.positions import Action, Position, action_of, event_of, position_of
from inuit.api.rulesets import Ruleset
from inuit.app.loading import load_game
from inuit.base.budget import FEWEST_PLAYOUTS, MOST_PLAYOUTS
from inuit.base.clock import local_day
from inuit.base.models import Event, Input
from inuit.base.refusal import WrongCall
from inuit.features.recording import games
from inuit.features.what_if.comparison import ComparisonView, comparison_view
from inuit.game import decider, game, projector
from inuit.game.audit import audit_game
from inuit.game.dice.playing import View
from inuit.game.entry import Stage
from inuit.game.findings import read_head
from inuit.game.sheets.reader import add_line, continue_sheet, read_sheet
from inuit.game.sheets.statements import statements
from inuit.game.sheets.writer import edit_lines, write_entry, write_sheet
from inuit.log.reading import Reading
from inuit.rules import events
from inuit.views import words
from inuit.views.positions import RollView, roll_view
from inuit.views.typed import AuditView, EventView, audit_view, event_view

if TYPE_CHECKING:
    from inuit.features.what_if.review import ReviewView


@dataclass(frozen=True)
class Correction:
    """One correction. `changes` pairs each sheet line that it took out with the one put in."""

    seq: int
    at: str
    reason: str | None
    by: str | None
    changes: tuple[tuple[str, str], ...]


class _ReviewOptions(Input):
    playouts: int | None = Field(ge=FEWEST_PLAYOUTS, le=MOST_PLAYOUTS)
    seed: int = Field(ge=0)
    jobs: int = Field(ge=1)


class Turn(Immutable):
    """One turn, as it counts after all corrections."""

    _how_to_get_one = "game.turns"
    _stage: Stage
    _names: Sequence[str]
    _before: Position
    _after: Position

    @property
    def number(self) -> int:
        """Its number, counted from 1."""
        return self._stage.turn

    @property
    def player(self) -> str:
        """The name of whoever played it."""
        return self._names[self._stage.seat or 0]

    @property
    def roll(self) -> RollView | None:
        """What the dice showed. None if the turn was skipped or not seen."""
        return roll_view(self._stage.entry.roll)

    @property
    def actions(self) -> tuple[Action, ...]:
        """What was done, in order."""
        return tuple(map(action_of, self._stage.entry.actions))

    @property
    def notes(self) -> tuple[str, ...]:
        """The remarks on it."""
        return tuple(self._stage.entry.notes)

    @property
    def before(self) -> Position:
        """The position before its roll."""
        return self._before

    @property
    def after(self) -> Position:
        """The position after its last action."""
        return self._after

    def __str__(self) -> str:
        stage, before = self._stage, self._stage.before
        here = before.board.names[before.figures[stage.seat or 0]]
        return f"{stage.turn}. {write_entry(stage.entry, self._names, before.rules, here)}"

    def __repr__(self) -> str:
        return f"<Turn {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Turn) and (self._before, str(self)) == (other._before, str(other))

    def __hash__(self) -> int:
        return hash(str(self))


class Game(Immutable):
    """A game with its record. It never changes: playing, correcting or forking gives another."""

    _how_to_get_one = "Game.from_sheet() or inuit.load()"
    _game: game.Game
    _source = "GAME"
    """What to call it in a command that a result suggests."""

    @classmethod
    @explained()
    def from_sheet(cls, text: str, *, folder: str | Path | None = ".") -> Game:
        """The game on a sheet, in memory. A rules file that it names is looked for in `folder`."""
        with finding_rules(folder) as finder:
            return game_of(read_sheet(as_text(text), finder=finder))

    @explained()
    def play(self, move: str | Action) -> Game:
        """The game after a line of a sheet, after several, or after one action of a turn."""
        if isinstance(move, Action):
            return self._after(decider.record_step(self._game, event_of(move, self._game.position)))
        lines = statements(text := as_text(move), self.players)
        if len(lines) == 1:
            return self._after(add_line(self._game, lines[0]))
        if not lines:
            raise WrongCall("one-line")
        with finding_rules() as finder:
            return self._after(continue_sheet(self._game, text, finder=finder))

    @explained()
    def end_turn(self) -> Game:
        """The game after the turn under way has ended."""
        return self._after(decider.record_step(self._game, events.TurnEnded()))

    @explained()
    def correct(
        self, line: str, *, turn: int | None = None, reason: str, by: str | None = None
    ) -> Game:
        """The game with `line` in the place of that turn, or of the line of its kind."""
        with finding_rules() as finder:
            edit = games.LineEdit("replace", as_text(line), turn, finder=finder)
            return self._after(games.decide_correction(self._game, edit, reason, by))

    @explained()
    def undo(self, *, by: str | None = None) -> Game:
        """The game with its last turn taken back by a correction."""
        return self._after(decider.undo(self._game, by))

    @explained()
    def fork(self, turn: int, *, redo: bool = False) -> Game:
        """A new game that branches after a turn, or with `redo` after that turn's roll."""
        return game_of(games.branch_of(self._game, index(turn), redo=redo))

    def save(self, target: str | Path, *, db: str | Path | None = None) -> None:
        """Store it in a file or under a name in the store. This only ever adds to what is there."""
        with opened(db, target) as repository:
            games.save(repository, writable(repository, target), self._game)

    @explained()
    def audit(self, *, head: str | None = None, strict: bool = False) -> AuditView:
        """Its audit, with `ok` and `findings`. `head` is one from a result slip."""
        reading = Reading(list(self._game.events), range(1, len(self._game.events) + 1))
        report, _ = audit_game(reading, self.id, None if head is None else read_head(head))
        return audit_view(report, strict=strict)

    @explained()
    def review(self, *, playouts: int | None = None, seed: int = 0, jobs: int = 1) -> ReviewView:
        """Each player's chances, luck and skill, and the turns that mattered most."""
        from inuit.analysis.review import review  # Nothing else here needs the bots.
        from inuit.features.what_if.review import review_view

        wanted = _ReviewOptions(playouts=playouts, seed=seed, jobs=jobs)
        found = review(self._game, wanted.playouts, wanted.seed, wanted.jobs)
        return review_view(found, self._game, self._source)

    @explained()
    def compare(self, other: Game, *, turn: int | None = None) -> ComparisonView:
        """Where this game and another part, with both positions there, or after `turn`."""
        if not isinstance(other, Game):
            raise TypeError(f"This takes a Game, not a {type(other).__name__}.")
        return comparison_view([(side._source, side._game) for side in (self, other)], turn)

    @property
    def id(self) -> str:
        """What tells it from every other game, its own forks included."""
        return self._game.id

    @property
    def head(self) -> str:
        """The last hash, which stands for the whole record."""
        return self._game.head

    @property
    def title(self) -> str | None:
        """The title, if it has one."""
        return self._game.title

    @property
    def date(self) -> str:
        """The day that its sheet states, or else the day on which it began: `2026-03-14`."""
        return local_day(self._game.listing.day)

    @cached_property
    def parent(self) -> Game | None:
        """The game that it was forked from, as that stood then. None if it is no fork."""
        forks = self._game.history.forks
        return game_of(projector.project(self._game.events[: forks[-1].seq - 1])) if forks else None

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return self._game.names

    @property
    def rules(self) -> Ruleset:
        """The ruleset that it is played under."""
        return Ruleset._made(_rules=self._game.rules)

    @cached_property
    def position(self) -> Position:
        """The latest position, which may be in mid-turn."""
        emptied = View.of(self._game.stages).emptied
        return position_of(self._game.position, self.players, emptied, self.head)

    def positions(self) -> list[Position]:
        """The position after turn 0, 1, 2 and so on, as `inuit replay --turn` gives each."""
        return list({stage.turn: after for stage, _, after in self._walk()}.values())

    def legal_actions(self) -> list[Action]:
        """All that may be done next in the latest position."""
        return self.position.legal_actions()

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        """The turns as they count. The last may be under way."""
        return tuple(
            Turn._made(_stage=stage, _names=self.players, _before=before, _after=after)
            for stage, before, after in self._walk()
            if stage.entry.kind == "turn"
        )

    @property
    def corrections(self) -> tuple[Correction, ...]:
        """Every correction, oldest first."""
        played = self._game
        return tuple(
            Correction(
                seq,
                played.events[seq - 1]["at"],
                reason,
                by,
                tuple(edit_lines(edit, played) for edit in edits),
            )
            for seq, reason, by, edits in played.history.corrections
        )

    @property
    def events(self) -> tuple[EventView, ...]:
        """The raw events, corrected ones too, each with `seq`, `type`, `at`, `data` and `texts`."""
        return tuple(map(event_view, copy.deepcopy(self._game.events)))

    def as_sheet(self) -> str:
        """The game as a sheet, with corrections applied."""
        return write_sheet(self._game)

    def _after(self, decided: Sequence[Event]) -> Game:
        return game_of(projector.evolve(self._game, decided))

    def _walk(self) -> Iterator[tuple[Stage, Position, Position]]:
        """Each stage between its positions. They were worked out once, when the game was read."""
        names, head, known = self.players, self.head, View(self._game.stages[0].before, 0)
        before = position_of(known.position, names, known.emptied, head)
        for stage in self._game.stages:
            known = known.after(stage.after, *stage.entry.events)
            after = position_of(stage.after, names, known.emptied, head)
            yield stage, before, after
            before = after

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()

    def __repr__(self) -> str:
        return f"<Game of {', '.join(self.players)}: {words.turns(len(self._game.turns))}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.head == other.head

    def __hash__(self) -> int:
        return hash(self.head)


def game_of(played: game.Game, source: str | Path = Game._source) -> Game:
    """Wrap a game of the projector as the library's `Game`."""
    return Game._made(_game=played, _source=str(source))


def load(game: str | Path, *, db: str | Path | None = None) -> Game:
    """The game in a record or a lesson, or of that name in the store. A damaged one is refused."""
    with opened(db) as repository:
        return game_of(load_game(repository, game), game)
