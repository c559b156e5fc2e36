"""A game's decider: given a game and a command, the events that follow, or a refusal.

Nothing here reads or writes. The repository seals and appends what is decided.
"""

from collections.abc import Sequence
from typing import NamedTuple

from inuit.base.models import Event
from inuit.base.refusal import Illegal, Refusal, WrongCall
from inuit.base.text import LONGEST_NAME, tidy
from inuit.game import projector
from inuit.game.dice.chance import commitment_to
from inuit.game.edits import EntryEdit, pack_edits
from inuit.game.entry import Stage
from inuit.game.events import Commitment, DiceCommitted, DiceInherited, GameForked, note
from inuit.game.faults import require_legal
from inuit.game.game import Game, names_in
from inuit.game.sheets import lines
from inuit.game.sheets.statements import Statement
from inuit.game.sheets.suggestions import suggesting
from inuit.log.chain import new_id
from inuit.rules.position import Position


class MeantFor(NamedTuple):
    """The turn that a line is, or that it stands before; 0 is the start. None is not checked."""

    turn: int | None = None
    seat: int | None = None


def allow(game: Game, *events: Event) -> list[Event]:
    """These events, provided that they and all that they touch keep the rules."""
    history, stages = projector.foresee(game, events)
    try:
        if broken := [stage for stage in stages[history.unchanged :] if stage.breaches]:
            require_legal(broken, names_in(history.setup))
    except Illegal as refusal:
        refusal.place = refusal.place._replace(seq=None)  # The event will never be written.
        raise
    return list(events)


def record_line(game: Game, statement: Statement, meant: MeantFor | None = None) -> list[Event]:
    """One line of a sheet: the start, a turn, a sighting, a leaving, a stop or the result.

    A line that is `meant` for one turn and player never becomes another's.
    """
    _require_real_dice(game)
    if meant:
        _require_due(game, meant)

    def decide(line: Statement) -> list[Event]:
        return allow(game, *lines.events_of(game, line))

    try:
        with suggesting(statement, game.names, game.rules.board, decide):
            return decide(statement)
    except Refusal as refusal:
        raise lines.explained(refusal, game, statement) from None


def record_step(game: Game, event: Event) -> list[Event]:
    """One placing, one action or the end of a turn, as it was played at a table."""
    _require_real_dice(game)
    return allow(game, event)


def correct(
    game: Game, edits: Sequence[EntryEdit], reason: str, by: str | None = None
) -> list[Event]:
    """These edits as one correction, if all that follows them stays legal."""
    if not edits:
        raise Refusal("nothing-to-mend")
    if not tidy(reason):
        raise WrongCall("no-reason")
    try:
        return allow(game, pack_edits(edits, tidy(reason), by and tidy(by, LONGEST_NAME)))
    except Illegal as refusal:
        turns, first = {stage.entry.ref: stage.turn for stage in game.stages}, edits[0]
        edited = turns[first.target] + (first.op == "insert") - (first.op == "remove")
        if (refusal.place.turn or 0) > edited:
            refusal.hints.clear()
            refusal.hint("reassign-turns" if refusal.code == "out-of-turn" else "later-turn-broken")
        raise


def undo(game: Game, by: str | None = None, *, line_only: bool = False) -> list[Event]:
    """Take back the last turn or sighting, and with it a stop and a result that rest on it.

    With `line_only`, a stop or a result is taken back by itself.
    """
    edits = []
    for stage in reversed(game.stages[1:]):
        edits.append(EntryEdit("remove", stage.entry.ref))
        if line_only or stage.entry.kind not in ("stop", "result"):
            break
    if not edits:
        raise Refusal("nothing-to-undo")
    return correct(game, edits, "undo", by)


def undo_own_turn(game: Game) -> list[Event]:
    """Where the program rolls, go back to before the last turn in which a person did something."""
    if (own := _last_own_turn(game)) is None:
        raise Refusal("nothing-to-undo")
    since = reversed(game.turns[own.turn - 1 :])
    return correct(game, [EntryEdit("remove", stage.entry.ref) for stage in since], "undo")


def seat_that_may_undo(game: Game) -> int | None:
    """Whose turn `undo_own_turn` would take back, if it can take back any."""
    dealing, own = game.history.dealing, _last_own_turn(game)
    if dealing and own and not dealing.revealed and own.entry.seqs[0] > dealing.since:
        return own.seat
    return None


def add_note(game: Game, text: str, turn: int | None = None) -> list[Event]:
    """A remark on a turn: by default the last, and with 0 the start. It is added once."""
    text = note_text(text)
    number = len(game.turns) if turn is None else turn
    stage = game.turn(number) if number else game.stages[0]
    return [] if text in stage.entry.notes else allow(game, note(text, about=stage.entry.ref))


def note_text(typed: str) -> str:
    """The text of a new note, tidied. It may not be empty."""
    if not (text := tidy(typed)):
        raise WrongCall("empty-note")
    return text


def fork(game: Game, turn: int, *, redo: bool = False) -> list[Event]:
    """Begin a new game that branches after `turn`, or with `redo` after that turn's roll."""
    if not redo:
        game.up_to(turn)
        return allow(game, GameForked(id=new_id(), turn=turn))
    stage = game.turn(turn)
    if stage.entry.roll is None:
        raise WrongCall("no-roll-to-redo", turn=turn, before=turn - 1)
    needs_ruling = any(breach.place == 0 for breach in stage.breaches)
    return allow(game, GameForked(id=new_id(), turn=turn, redo=True, ruling=needs_ruling))


def commit_dice(
    branch: Game, bots: Sequence[str | None], secret: str, *, seeded: bool, same_dice: bool
) -> list[Event]:
    """Let the program roll in a fork from now on."""
    if not branch.history.forks:
        raise WrongCall("table-game")
    if branch.position.end:
        raise Refusal("game-over")
    dice = Commitment(digest=commitment_to(secret), seeded=seeded, bots=tuple(bots))
    return allow(branch, DiceCommitted(dice=dice, same_dice=same_dice))


def inherit_dice(branch: Game) -> list[Event]:
    """Let a fork that has just begun go on with its parent's seeded dice and sea."""
    return allow(branch, DiceInherited())


def _last_own_turn(game: Game) -> Stage | None:
    if dealing := game.history.dealing:
        for stage in reversed(game.turns):
            by_a_person = stage.seat is not None and not dealing.dice.bots[stage.seat]
            if by_a_person and (stage.entry.actions or stage.entry.finished):
                return stage
    return None


def _require_real_dice(game: Game) -> None:
    if game.history.dealing:
        raise Refusal("program-rolls")


def turn_due(position: Position) -> int:
    """The number of the turn that is next or under way; 0 until all figures are placed."""
    return position.turn + 1 if position.started else 0


def _require_due(game: Game, meant: MeantFor) -> None:
    """Refuse a line whose turn, or whose player, is not the next."""
    position = game.position
    due = turn_due(position)
    if meant.turn is not None and meant.turn < due:
        raise Refusal("turn-taken", number=meant.turn) if meant.turn else Refusal("start-taken")
    if meant.turn is not None and meant.turn > due:
        raise Refusal("turn-missing", number=due) if due else Refusal("start-missing")
    if meant.seat not in (None, position.seat):
        raise Refusal("turn-of-another", number=due, other=game.names[position.seat])
