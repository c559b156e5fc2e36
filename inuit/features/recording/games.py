"""The use cases that add to a game: recording, correcting, remarks and forks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from inuit.app.loading import GameRef
from inuit.app.locator import is_stored
from inuit.app.repository import Change, RecordRef, Repository, is_repeat
from inuit.base.models import Event
from inuit.base.refusal import Conflict, Refusal, WrongCall
from inuit.game import corrections, decider, projector
from inuit.game.decider import MeantFor
from inuit.game.events import Ref
from inuit.game.game import Game
from inuit.game.rules_finder import BUILT_IN_ONLY, RulesFinder
from inuit.game.sheets.checking import CheckedSheet
from inuit.game.sheets.reader import add_line, continue_sheet, events_from, read_sheet
from inuit.game.sheets.statements import Statement, one_line, statement, statements
from inuit.game.sheets.suggestions import suggesting
from inuit.log.disk import require_ending
from inuit.log.file import FileStream
from inuit.rules.ruleset import Ruleset


class Sheet(NamedTuple):
    """A sheet's text. `finder` is where its rules are looked for."""

    text: str
    source: str | None = None
    finder: RulesFinder = BUILT_IN_ONLY


class LineEdit(NamedTuple):
    """A line to replace, insert or remove, as `corrections.changes_for` takes it."""

    op: Literal["replace", "insert", "remove"]
    line: str
    turn: int | None
    reassign: bool = False
    finder: RulesFinder = BUILT_IN_ONLY
    keep_notes: bool = True
    target: Ref | None = None


def set_torn_line_aside(ref: GameRef) -> Path | None:
    """Make a file writable whose last line a crash left torn, and say where that line went."""
    return ref.stream.set_torn_line_aside() if isinstance(ref.stream, FileStream) else None


def save(repository: Repository, ref: GameRef, game: Game) -> Game:
    """Store a game that is new, or that goes on from the stored one. Nothing is overwritten."""
    if is_stored(ref.stream) and "." in ref.stream.label and not ref.stream.exists():
        require_ending(Path(ref.stream.label), "jsonl")  # Whoever types game.txt expects a file.
    if is_stored(ref.stream) and repository.streams.has_erasures():
        from inuit.features.privacy.screening import Arrival, Screen

        if (unwanted := Screen().unwanted_in(repository, [Arrival(game.events)])).digests:
            game = projector.project(unwanted.left_out_of(game.events))
    try:
        stored = repository.save(ref, game).after
    except Refusal as refusal:
        if refusal.code != "diverged":
            raise
        stored = None
    if stored is None or stored.head != game.head:
        raise Conflict("record-went-on").at(source=ref.stream.label)
    return stored


def rules_asked_for(
    repository: Repository, ref: GameRef, finder: RulesFinder, name: str
) -> Ruleset:
    """The rules of that name. A game that exists must have them already."""
    if not ref.stream.exists():
        return finder.find(name)
    own = repository.load(ref).rules
    if finder.for_game(own).find(name) != own:
        raise Refusal("another-game").at(source=ref.stream.label)
    return own


def record_sheet(
    repository: Repository, ref: GameRef, sheet: Sheet, *, whole: bool = False
) -> Change[Game]:
    """Record all of a sheet or none. A `whole` one must repeat a game that exists already."""
    text, source, finder = sheet
    if not (ref.known or ref.stream.exists()):
        new = read_sheet(text, source=source, finder=finder)
        return Change(ref.stream, None, save(repository, ref, new))
    if whole and not any(line.key == "players" for line in statements(text)):
        raise WrongCall("already-exists")
    return repository.execute(
        ref, lambda game: continue_sheet(game, text, source=source, finder=finder)
    )


def record_checked(repository: Repository, ref: GameRef, checked: CheckedSheet) -> Change[Game]:
    """Record a sheet that was checked for the game that `ref` knows, or else as a new one."""
    if ref.known is None:
        return Change(ref.stream, None, save(repository, ref, checked.whole()))
    return repository.execute(ref, partial(events_from, checked))


def record_line(
    repository: Repository, ref: GameRef, line: Statement | str, meant: MeantFor | None = None
) -> Game:
    """Record one line of a sheet."""

    def decide(game: Game) -> list[Event]:
        return add_line(game, one_line(line, game.names) if isinstance(line, str) else line, meant)

    return repository.execute(ref, decide).after


def correct(
    repository: Repository,
    ref: GameRef,
    wanted: LineEdit | Sheet,
    reason: str,
    by: str | None,
    review: Callable[[Game], object] | None = None,
) -> Change[Game]:
    """Correct a line, or make the game say what an edited sheet says. A repeat adds nothing.

    `review` is shown the corrected game before it is stored, and can raise to call that off.
    """
    correction = partial(decide_correction, wanted=wanted, reason=reason, by=by)

    def decide(game: Game) -> list[Event]:
        if isinstance(wanted, LineEdit) and is_repeat(ref, game, correction, reason):
            return []
        events = correction(game)
        if review and events:
            review(projector.evolve(game, events))
        return events

    return repository.execute(ref, decide)


def try_correction(
    repository: Repository, ref: GameRef, wanted: LineEdit, reason: str, by: str | None
) -> Game:
    """The game as a correction would leave it. Nothing is stored."""
    game = repository.load_at_head(ref)
    return projector.evolve(game, decide_correction(game, wanted, reason, by))


def decide_correction(
    game: Game, wanted: LineEdit | Sheet, reason: str, by: str | None
) -> list[Event]:
    """The events of a correction, which are not stored yet."""
    if isinstance(wanted, Sheet):
        edited = read_sheet(wanted.text, source=wanted.source, finder=wanted.finder, like=game)
        return decider.correct(game, corrections.changes_from_sheet(game, edited), reason, by)
    op, line, turn, reassign, finder, keep_notes, target = wanted

    def decide(text: str) -> list[Event]:
        edits = corrections.changes_for(
            game,
            op,
            text,
            turn,
            target=target,
            reassign=reassign,
            finder=finder,
            keep_notes=keep_notes,
        )
        changes = [edit for edit in edits if not corrections.changes_nothing(game, edit)]
        return decider.correct(game, changes, reason, by) if changes else []

    typed = statement(line, names=game.names) or Statement("turn", line)
    with suggesting(typed, game.names, game.rules.board, lambda line: decide(str(line))):
        return decide(line)


def undo(repository: Repository, ref: GameRef, by: str | None, *, line_only: bool = False) -> Game:
    """Take back the last turn with all that rests on it, or only the last line."""
    return repository.execute(ref, lambda game: decider.undo(game, by, line_only=line_only)).after


def add_note(repository: Repository, ref: GameRef, text: str, turn: int | None = None) -> Game:
    """Add a remark to a turn, by default the last."""
    return repository.execute(ref, lambda game: decider.add_note(game, text, turn)).after


def branch_of(parent: Game, turn: int, *, redo: bool = False) -> Game:
    """A fork that is not stored yet."""
    return projector.evolve(parent, decider.fork(parent, turn, redo=redo))


def fork(repository: Repository, parent: GameRef, new: GameRef, turn: int, *, redo: bool) -> Game:
    """Store a fork as a game of its own. The parent is not touched."""
    return save(repository, new, branch_of(repository.load(parent), turn, redo=redo))


def with_known(ref: GameRef, game: Game | None) -> GameRef:
    """`ref` with the state that the writer last saw. If that is stale, a write is a conflict."""
    return RecordRef(ref.kind, ref.stream, game, None, ref.seen_as)
