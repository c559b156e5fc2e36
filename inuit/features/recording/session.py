"""Recording at a table, a line at a time, with each accepted line stored before the next."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Sequence

from inuit.app.loading import GameRef
from inuit.app.repository import Repository
from inuit.base.refusal import Conflict, Notice, Refusal, Repair
from inuit.features.recording import games
from inuit.game import decider, projector
from inuit.game.dice.faces import odd_roll
from inuit.game.game import Game
from inuit.game.rules_finder import BUILT_IN_ONLY, RulesFinder
from inuit.game.sheets.doubts import doubts_about
from inuit.game.sheets.header import Header
from inuit.game.sheets.statements import Statement, statements_in
from inuit.game.sheets.taking import SheetReader
from inuit.game.sheets.turns import read_turn
from inuit.rules.events import DiceRolled
from inuit.rules.ruleset import Ruleset

_QUIT = ("quit", "exit")
_A_SLIP = "a slip of the pen"


class RecordingSession:
    """Keeps one record. `game` is always what is stored, so a refusal loses nothing."""

    def __init__(
        self, repository: Repository, ref: GameRef, finder: RulesFinder = BUILT_IN_ONLY
    ) -> None:
        self._repository, self._ref, self._header = repository, ref, Header(finder)
        self.game = repository.load(ref) if ref.stream.exists() else None
        self._doubted = len(self.game.events) if self.game else 0

    @property
    def names(self) -> Sequence[str]:
        """The players, as far as they are known."""
        return SheetReader(self._header, self.game).names

    @property
    def rules(self) -> Ruleset:
        """The rules of the game, or those that it will have unless others are named."""
        return self.game.rules if self.game else self._header.rules

    @property
    def has_players(self) -> bool:
        """Whether the players are known."""
        return bool(self.names)

    @property
    def wanted(self) -> str | None:
        """The key of the line that is due, unless that is a turn."""
        if not self.has_players:
            return "players"
        if not (self.game and self.game.position.started):
            return "start"
        over = self.game.position.end and not self.game.position.in_turn
        return "result" if over and not self.game.declared else None

    def preview(self) -> Game:
        """The game, or before the start what has been typed of its set-up."""
        return self.game or SheetReader(self._header).finish()

    def as_answer(self, line: Statement) -> Statement:
        """Read a line with no keyword as the answer to the prompt for `wanted`, if it can be."""
        text, wanted = line.text.lower(), self.wanted
        is_command = text in ("undo", *_QUIT) or text.startswith("note ")
        is_ruled_turn = wanted == "result" and "!" in text
        if wanted and line.key == "turn" and not is_command and not is_ruled_turn:
            return line._replace(key=wanted)
        return line

    def query(self, line: Statement) -> Notice | None:
        """A notice to confirm before a line is taken, if the box's dice cannot show its roll."""
        if self.game and line.key == "turn":
            with contextlib.suppress(Refusal):  # Taking the line will say what is wrong with it.
                roll = read_turn(line.text, self.names, self.rules).opening
                return odd_roll(self.rules, roll) if isinstance(roll, DiceRolled) else None
        return None

    def take(self, line: Statement) -> bool:
        """Record a line, or obey `undo` or `note`. Returns False for `quit`."""
        word, _, rest = line.text.partition(" ") if line.key == "turn" else ("", "", "")
        if word.lower() in _QUIT and not rest:
            return False
        with self._catching_up():
            self.game = self._after(line, word.lower(), rest)
        return True

    def mend(self, repair: Repair) -> bool:
        """Make a chosen repair as a correction. Returns False if it is to the refused line."""
        game = self.preview()
        if not game.position.started or repair.turn > len(game.turns) - game.position.in_turn:
            return False
        edit = games.LineEdit("replace", repair.text, repair.turn or None)
        scribe = game.history.setup.personal.get("scribe")
        with self._catching_up():
            self.game = games.correct(self._repository, self._seen, edit, _A_SLIP, scribe).after
        return True

    def take_all(self, lines: Iterable[str | None], source: str) -> None:
        """Stop at the first refusal, since the lines after it would go to the wrong players.

        Lines that begin with the set-up of a game that exists are taken as a whole sheet.
        """
        one_by_one, whole = itertools.tee(lines)
        for number, line in enumerate(statements_in(one_by_one, self.names)):
            if number == 0 and self.game and not line.is_entry:
                text = "\n".join(typed for typed in whole if typed is not None)
                sheet = games.Sheet(text, source, self._header.finder)
                self.game = games.record_sheet(self._repository, self._seen, sheet).after
                return
            try:
                if not self.take(line):
                    return
            except Refusal as refusal:
                refusal.at(source=source, line=line.line)
                raise refusal.hint(
                    "rest-not-recorded" if self.game else "nothing-recorded"
                ) from None

    def new_doubts(self) -> list[Notice]:
        """What to check in the lines that were recorded since this was last asked."""
        if self.game is None:
            return []
        added, self._doubted = len(self.game.events) - self._doubted, len(self.game.events)
        return list(doubts_about(self.game, added))

    def finish(self) -> None:
        """Store a set-up that has players but no start yet."""
        if self.game is None and self.has_players:
            self.game = games.save(self._repository, self._ref, self.preview())

    @contextlib.contextmanager
    def _catching_up(self) -> Iterator[None]:
        try:
            yield
        except Conflict:
            self.game = self._repository.load(self._ref)
            raise

    @property
    def _seen(self) -> GameRef:
        return games.with_known(self._ref, self.game)

    def _after(self, line: Statement, word: str, rest: str) -> Game | None:
        if word == "note" and self.game:
            return games.add_note(self._repository, self._seen, rest)
        if word == "note":
            begun = self.preview()
            return games.save(
                self._repository, self._ref, projector.evolve(begun, decider.add_note(begun, rest))
            )
        if word == "undo" and not rest:
            scribe = self.preview().history.setup.personal.get("scribe")
            if self.game is None:
                raise Refusal("nothing-to-undo")
            return games.undo(self._repository, self._seen, scribe, line_only=True)
        if self.game:
            return games.record_line(self._repository, self._seen, line)
        # The lines before `start:` are stored together with it.
        (reader := SheetReader(self._header)).take(line)
        return reader.game and games.save(self._repository, self._ref, reader.finish())
