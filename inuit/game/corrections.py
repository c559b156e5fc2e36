"""Works out the edits that a correction needs. The decider then has every later turn judged."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from inuit.base.models import Event
from inuit.base.refusal import Unreadable, WrongCall
from inuit.game.edits import EntryEdit
from inuit.game.entry import Entry, Stage
from inuit.game.events import GameStarted, NoteAdded, Ref, note
from inuit.game.game import Game, names_in
from inuit.game.rules_finder import BUILT_IN_ONLY, RulesFinder
from inuit.game.sheets.alignment import line_changes
from inuit.game.sheets.header import Header
from inuit.game.sheets.lines import facts_in
from inuit.game.sheets.names import HEADER, SETUP, check_players
from inuit.game.sheets.statements import Statement, one_line, statements
from inuit.game.sheets.table import read_start, read_table_line
from inuit.game.sheets.turns import read_turn
from inuit.game.sheets.vocabulary import vocabulary
from inuit.game.sheets.writer import entry_lines, header_lines
from inuit.rules.events import FigurePlaced, TurnOpening
from inuit.rules.position import Position

_KINDS = {"seen": "sighting", "leave": "leave", "stop": "stop", "result": "result"}


def changes_for(
    game: Game,
    op: str,
    text: str,
    turn: int | None,
    *,
    target: Ref | None = None,
    reassign: bool = False,
    finder: RulesFinder = BUILT_IN_ONLY,
    keep_notes: bool = True,
) -> list[EntryEdit]:
    """The changes that replace, insert or remove a line. To remove, `text` is at most its key."""
    if op == "replace":
        return replacing(game, text, turn, finder, target=target, keep_notes=keep_notes)
    if op == "remove":
        key = text.strip(": ").lower() or "turn"
        changes = removing(game, vocabulary().keys.get(key, key), turn)
    elif turn is None:
        raise WrongCall("which-turn")
    else:
        changes = inserting(game, text, turn)
    return reassigning(game, changes[0]) if reassign else changes


def replacing(
    game: Game,
    text: str,
    turn: int | None,
    finder: RulesFinder = BUILT_IN_ONLY,
    *,
    target: Ref | None = None,
    keep_notes: bool = True,
) -> list[EntryEdit]:
    """The change that puts a line in the place of the one of its kind.

    `turn` names a turn, or the one that a sighting or a leaving follows; or else `target` names
    the entry. With `keep_notes`, a line that has no note of its own keeps those of the old one.
    """
    lines = statements(text, game.names)
    if lines and all(line.key in SETUP for line in lines):
        return _new_start(game, lines, finder, keep_notes)
    line = one_line(text, game.names)
    stage = _find(game, _KINDS.get(line.key, "turn"), turn, target)
    events = _events_of(line, game, stage.before, stage.seat)
    events = _keeping_notes(stage.entry, events) if keep_notes else events
    return [EntryEdit("replace", stage.entry.ref, events)]


def inserting(game: Game, text: str, turn: int) -> list[EntryEdit]:
    """The change that adds a line: a turn as number `turn`, or anything else after that turn."""
    line = one_line(text, game.names)
    if line.key in HEADER:
        raise Unreadable("header-too-late", key=line.key)
    if not game.position.started:
        raise Unreadable("not-started")
    if line.key == "turn" and not 1 <= turn <= len(game.turns) + 1:
        raise WrongCall("no-such-turn", turn=turn, turns=len(game.turns))
    stages = game.up_to(turn - (line.key == "turn"))
    last = [
        stage
        for stage in stages
        if line.key == "result" or stage.entry.kind not in ("stop", "result")
    ][-1]
    return [EntryEdit("insert", last.entry.ref, _events_of(line, game, last.after))]


def removing(game: Game, key: str, turn: int | None) -> list[EntryEdit]:
    """The change that takes out a turn, or a `seen`, `leave`, `stop` or `result` line."""
    if key not in ("turn", *_KINDS):
        raise WrongCall("what-to-remove", choices=list(_KINDS))
    return [EntryEdit("remove", _find(game, _KINDS.get(key, "turn"), turn).entry.ref)]


def reassigning(game: Game, change: EntryEdit) -> list[EntryEdit]:
    """An inserted or removed turn, and each later one given to the player whose turn it becomes."""
    index = next(i for i, stage in enumerate(game.stages) if stage.entry.ref == change.target)
    first, moved = game.stages[index], change.events or game.stages[index].entry.events
    if not isinstance(moved[0], TurnOpening):
        return [change]
    inserted = moved[0].seat if change.events else None
    seat = first.before.seat if inserted is None else first.after.seat_after(inserted)
    changes = [change]
    for stage in game.stages[index + 1 :]:
        opening, *rest = stage.entry.events
        if stage.entry.kind == "turn":
            seat = stage.before.seat_after(seat) if stage.before.has_left(seat) else seat
            if seat != stage.seat:
                events = [opening.model_copy(update={"seat": seat}), *rest]
                changes.append(EntryEdit("replace", stage.entry.ref, _inline(events)))
            seat = stage.before.seat_after(seat)
    return changes


def renaming(game: Game, names: Mapping[int, str]) -> list[EntryEdit]:
    """The change that gives some seats other names."""
    old = game.history.setup
    check_players([names.get(seat, name) for seat, name in enumerate(game.names)])
    texts = old.personal | {f"name.{seat}": name for seat, name in names.items()}
    return setting_up(game, old.model_copy(update={"personal": texts}))


def setting_up(game: Game, setup: GameStarted) -> list[EntryEdit]:
    """The change that gives a game another set-up, and keeps its start."""
    start = game.stages[0].entry
    return [EntryEdit("replace", start.ref, [setup, *_inline(start.events[1:])])]


def changes_nothing(game: Game, edit: EntryEdit) -> bool:
    """Whether an edit would replace a line by one that says the same."""
    if edit.op != "replace":
        return False
    old = next(entry for entry in game.history.entries if entry.ref == edit.target)
    new = replace(old, events=list(edit.events))
    was, now = ((facts_in(entry.events), entry.notes, entry.rulings) for entry in (old, new))
    return was == now


def changes_from_sheet(game: Game, edited: Game) -> list[EntryEdit]:
    """The changes that make a game say what an edited export of it says."""
    old, new = entry_lines(game, numbered=False), entry_lines(edited, numbered=False)
    was, now = game.history.setup, edited.history.setup
    changes = []
    if (header_lines(was), old[0]) != (header_lines(now), new[0]):
        setup = now.model_copy(update={"id": was.id, "engine": was.engine, "dice": was.dice})
        changes.append(EntryEdit("replace", (1, 0), [setup, *edited.stages[0].entry.events[1:]]))
    # Both sides are compared under the same names, so that a new name does not touch every turn.
    renamed = Game(game.events, edited.history, game.stages)
    differing = line_changes(entry_lines(renamed, numbered=False)[1:], new[1:])
    for (op, at), together in groupby(differing, lambda change: (change.op, change.old)):
        # Lines are inserted after the one before them, so of several the last goes in first.
        target = game.stages[at + (op != "insert")].entry.ref
        for change in reversed(list(together)):
            events = () if op == "remove" else edited.stages[change.new + 1].entry.events
            changes.append(EntryEdit(op, target, events))
    return changes


def _find(game: Game, kind: str, turn: int | None, target: Ref | None = None) -> Stage:
    stages = [stage for stage in game.stages if stage.entry.kind == kind]
    if target:
        stages = [stage for stage in stages if stage.entry.ref == target]
    elif kind == "turn":
        if turn is None:
            raise WrongCall("which-turn")
        return game.turn(turn)
    elif kind not in ("stop", "result") and turn is not None:
        stages = [stage for stage in stages if stage.turn == turn]
    if len(stages) != 1:
        raise WrongCall("several-such-lines" if stages else "no-such-line")
    return stages[0]


def _events_of(
    line: Statement, game: Game, before: Position, seat: int | None = None
) -> list[Event]:
    if line.key in HEADER:
        raise Unreadable("header-too-late", key=line.key)
    if line.key != "turn":
        return read_table_line(line, game.names, before.board)
    position = before.copy()
    position.seat = before.seat if seat is None else seat
    return read_turn(line.text, game.names, game.rules).events(position)


def _new_start(
    game: Game, lines: Sequence[Statement], finder: RulesFinder, keep_notes: bool
) -> list[EntryEdit]:
    start, old = game.stages[0].entry, game.history.setup
    header, rest = Header.of(old, finder), _inline(start.events[1:])
    for line in lines:
        if line.key == "start":
            header = header.for_start(line.text)
            events = read_start(line.text, names_in(header.setup()), header.rules.board)
            rest = _keeping_notes(start, events) if keep_notes else events
        else:
            header.take(line)
    header = header.with_seats(sum(isinstance(event, FigurePlaced) for event in rest))
    setup: GameStarted = header.setup(old.id, old.dice)
    return [EntryEdit("replace", start.ref, [setup, *rest])]


def _keeping_notes(old: Entry, events: list[Event]) -> list[Event]:
    """A new line without a note of its own keeps those that the old one had."""
    if any(isinstance(event, NoteAdded) for event in events):
        return events
    return [*events, *map(note, old.notes)]


def _inline(events: Sequence[Event]) -> list[Event]:
    return [note(e.personal.get("note")) if isinstance(e, NoteAdded) else e for e in events]
