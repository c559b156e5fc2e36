"""From all that a record holds to the entries that count, with corrections and forks applied.

This comes before the rules: only the entries that count are judged.
Scores and the end of the game are never stored.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from inuit.base.budget import checkpoint
from inuit.base.models import Event
from inuit.base.refusal import Refusal, Unreadable, notice
from inuit.base.text import LONGEST_NAME
from inuit.game.annotations import Annotations
from inuit.game.edits import AppliedEdit, Correction, EntryEdit, unpack_edits
from inuit.game.entry import CONTINUES, OPENS, Entry
from inuit.game.events import (
    ANNOTATIONS,
    BoardMarked,
    Commitment,
    DiceCommitted,
    DiceInherited,
    DiceRevealed,
    GameCorrected,
    GameForked,
    GameStarted,
    NoteAdded,
    NoteChanged,
    QuestionSet,
    Ref,
    RulingMade,
    TitleGiven,
    note,
)
from inuit.rules import ENGINE
from inuit.rules import events as play
from inuit.rules.actions import VERBS

_ONLY_AT_A_TABLE = (play.TurnSkipped, play.TurnMissed, play.TableSighted, RulingMade)
_NEED_NO_CARE = frozenset({*VERBS, play.TurnEnded})


class Fork(NamedTuple):
    """A fork. The latest keeps the turns that its parent had, which give it the same dice."""

    seq: int
    event: GameForked
    parent_turns: Sequence[Entry]
    parent_dealing: Dealing | None


@dataclass(frozen=True)
class Dealing:
    """A stretch of the record in which the program rolls: all that follows event `since`."""

    since: int
    dice: Commitment
    same_as: Fork | None = None
    revealed: tuple[int, str, Sequence[Entry]] | None = None
    """The `seq` of the reveal, the secret, and the entries that counted then."""


class History:
    """Takes a record's events in order. Whether they keep the rules is the projector's question."""

    def __init__(self, first: Event) -> None:
        if not isinstance(first, GameStarted):
            raise Unreadable("not-a-game")
        _check_setup(first)
        self.id = first.id
        self.entries = [Entry("start", (1, 0), [first], [1])]
        self.setup_texts = (1, "")
        """The `seq` of the line with the set-up that counts, and the prefix of its texts' keys."""
        self.corrections: tuple[Correction, ...] = ()
        self.forks: tuple[Fork, ...] = ()
        self.dealing = Dealing(1, first.dice) if first.dice else None
        self.earlier_dealings: tuple[Dealing, ...] = ()
        self.annotations = Annotations()
        self.unchanged = 0
        """How many entries are as they were when this history was copied."""
        self._growing: Entry | None = self.entries[0]

    def copy(self) -> History:
        """A history that can take more events without changing this one."""
        twin = object.__new__(History)  # Every write copies, and `copy.copy` is slower.
        vars(twin).update(vars(self))
        twin.entries, twin.unchanged, twin._growing = list(self.entries), len(self.entries), None
        twin.annotations = self.annotations.copy()
        return twin

    @property
    def setup(self) -> GameStarted:
        """The set-up that counts."""
        return cast("GameStarted", self.entries[0].events[0])

    @property
    def setups(self) -> list[GameStarted]:
        """Every set-up that the record has had: those that were corrected, and its own."""
        replaced = (
            edit.old.events[0]
            for correction in self.corrections
            for edit in correction.edits
            if edit.old
        )
        return [*(setup for setup in replaced if isinstance(setup, GameStarted)), self.setup]

    @property
    def dealings(self) -> tuple[Dealing, ...]:
        """Every stretch in which the program rolled, those of a fork's parents too."""
        return (*self.earlier_dealings, self.dealing) if self.dealing else self.earlier_dealings

    def take(self, event: Event, seq: int) -> None:
        """Take the next event of the record."""
        kind, growing, dealt = type(event), self._growing, self.dealing is not None
        # The first two cases are quick ways through `_take_play`, for nearly all events.
        if kind in _NEED_NO_CARE and growing is not None and (not dealt or self._deals_to(growing)):
            growing.events.append(event)
            growing.seqs.append(seq)
        elif kind is play.DiceRolled and not (self.dealing and self.dealing.revealed):
            self._growing = Entry("turn", (seq, 0), [event], [seq], False, dealt)
            self.entries.append(self._growing)
        elif kind in OPENS or kind in CONTINUES:
            self._take_play(event, seq)
        elif isinstance(event, GameCorrected):
            self._correct(event, seq)
        elif isinstance(event, GameForked):
            self._fork(event, seq)
        elif isinstance(event, DiceCommitted):
            self._commit(event, seq)
        elif isinstance(event, DiceInherited):
            self._inherit(event, seq)
        elif isinstance(event, DiceRevealed):
            self._reveal(event, seq)
        elif isinstance(event, ANNOTATIONS):
            self._annotate(event, seq)
        else:
            raise _misplaced(event)

    def _deals_to(self, entry: Entry) -> bool:
        return entry.dealt and self.dealing is not None and self.dealing.revealed is None

    def _take_play(self, event: Event, seq: int) -> None:
        kind, last = OPENS.get(type(event)), self.entries[-1]
        if self.dealing:
            self._check_dealt(self.dealing, event)
        if kind == "start":
            raise _misplaced(event)
        if kind:
            dealt = kind == "turn" and self.dealing is not None
            self._growing = Entry(kind, (seq, 0), [event], [seq], dealt=dealt)
            self.entries.append(self._growing)
            return
        if isinstance(event, RulingMade) and (last.kind not in ("start", "turn") or last.finished):
            raise _misplaced(event)
        about = event.about if isinstance(event, NoteAdded) else None
        entry = self._own(self._index_of(about) if about else len(self.entries) - 1)
        entry.events.append(event)
        entry.seqs.append(seq)
        entry.dealt |= self.dealing is not None and isinstance(event, play.Action)

    def _annotate(
        self, event: NoteChanged | BoardMarked | QuestionSet | TitleGiven, seq: int
    ) -> None:
        checkpoint()
        if isinstance(event, TitleGiven):
            self.annotations.title = event.personal.get("title")
        elif isinstance(event, NoteChanged):
            self._change_note(event)
        elif self.entries[self._index_of(event.about)].roll or not event.at_roll:
            self.annotations.take(event)
        else:
            raise _misplaced(event)
        self.annotations.seq = seq

    def _change_note(self, event: NoteChanged) -> None:
        entry = self._own(self._index_of(event.about))
        places = [at for at, event in enumerate(entry.events) if isinstance(event, NoteAdded)]
        if event.number > len(places):
            raise Unreadable("no-such-note", number=event.number)
        place = places[event.number - 1]
        if "note" in event.personal:
            entry.events[place] = note(event.personal["note"])
        else:
            del entry.events[place], entry.seqs[place]

    def _own(self, index: int) -> Entry:
        """That entry, in a form that no copy of this history shares."""
        if self.entries[index] is not self._growing:
            self.entries[index] = self.entries[index].copy()
            self.unchanged = min(self.unchanged, index)
            if index == len(self.entries) - 1:
                self._growing = self.entries[index]
        return self.entries[index]

    def _index_of(self, ref: Ref) -> int:
        for index in reversed(range(len(self.entries))):
            if self.entries[index].ref == ref:
                return index
        raise Unreadable("no-such-entry", seq=ref[0])

    def _correct(self, event: GameCorrected, seq: int) -> None:
        before, self._growing = list(self.entries), None
        try:
            changes = enumerate(unpack_edits(event), 1)
            edits = tuple(self._edit(change, (seq, number)) for number, change in changes)
        except Refusal:
            self.entries = before
            raise
        texts = event.personal
        self.corrections += (Correction(seq, texts.get("reason"), texts.get("by"), edits),)

    def _edit(self, change: EntryEdit, ref: Ref) -> AppliedEdit:
        checkpoint()
        index, new = self._index_of(change.target), _entry_of(change, ref)
        old = None if change.op == "insert" else self.entries[index]
        index += old is None
        if (index == 0) != (new is not None and new.kind == "start"):
            raise Unreadable("bad-edit")
        if index == 0 and old and new:
            self._check_new_start(old, new)
            self.setup_texts = (ref[0], f"{ref[1]}.1.")
        else:
            self._check_editable(index, change)
        turns_before = sum(entry.kind == "turn" for entry in self.entries[:index])
        self.entries[index : index + (old is not None)] = [new] if new else []
        self.unchanged = min(self.unchanged, index)
        is_turn = any(entry and entry.kind == "turn" for entry in (old, new))
        return AppliedEdit(turns_before + is_turn, old, new)

    def _check_new_start(self, old: Entry, new: Entry) -> None:
        was, now = self.setup, cast("GameStarted", new.events[0])
        _check_setup(now)
        if (was.id, was.engine, was.dice) != (now.id, now.engine, now.dice):
            raise Unreadable("bad-edit")
        if self.dealing or any(entry.dealt for entry in self.entries):
            placed = [
                [e for e in entry.events if type(e) is play.FigurePlaced] for entry in (old, new)
            ]
            if (was.ruleset, was.seats, placed[0]) != (now.ruleset, now.seats, placed[1]):
                raise Refusal("dealt-turn")

    def _check_editable(self, index: int, change: EntryEdit) -> None:
        """Where the program rolled, the one correction is an undo before the reveal."""
        dealing, affected = self.dealing, self.entries[index:]
        if dealing is None and not any(entry.dealt for entry in affected):
            return
        is_undo = change.op == "remove" and len(affected) == 1
        if not (
            is_undo and dealing and not dealing.revealed and affected[0].seqs[0] > dealing.since
        ):
            raise Refusal("dealt-turn")

    def _fork(self, event: GameForked, seq: int) -> None:
        checkpoint()
        places = [index for index, entry in enumerate(self.entries) if entry.kind == "turn"]
        turns = [self.entries[index] for index in places]
        kept = event.turn - event.redo
        if event.turn > len(turns) or (event.redo and (kept < 0 or not turns[kept].roll)):
            raise _misplaced(event)
        cut = places[kept] if kept < len(places) else len(self.entries)
        self.entries = [e for e in self.entries[:cut] if e.kind not in ("stop", "result")]
        if event.redo:
            self.entries.append(_roll_alone(turns[kept], with_ruling=event.ruling))
            self.annotations.clear(turns[kept].ref)
        self.annotations.title = None
        outdated = (fork._replace(parent_turns=()) for fork in self.forks[-1:])
        self.forks = (*self.forks[:-1], *outdated, Fork(seq, event, turns, self.dealing))
        self.earlier_dealings = self.dealings
        self.id, self.dealing, self.unchanged, self._growing = event.id, None, 0, None

    def _commit(self, event: DiceCommitted, seq: int) -> None:
        if self.dealing or not self.forks or len(event.dice.bots) != self.setup.seats:
            raise _misplaced(event)
        self.dealing = Dealing(seq, event.dice, self.forks[-1] if event.same_dice else None)

    def _inherit(self, event: DiceInherited, seq: int) -> None:
        """Only seeded dice, which prove nothing anyway: the parent may have revealed its secret."""
        fork = self.forks[-1] if self.forks else None
        dealing = fork.parent_dealing if fork and fork.seq == seq - 1 else None
        if dealing is None or not dealing.dice.seeded:
            raise _misplaced(event)
        self.dealing = replace(dealing, revealed=None)

    def _reveal(self, event: DiceRevealed, seq: int) -> None:
        if self.dealing is None or self.dealing.revealed:
            raise _misplaced(event)
        self.dealing = replace(self.dealing, revealed=(seq, event.secret, list(self.entries)))
        self._growing = None

    @staticmethod
    def _check_dealt(dealing: Dealing, event: Event) -> None:
        is_play = OPENS.get(type(event)) == "turn" or isinstance(event, play.Action)
        if isinstance(event, _ONLY_AT_A_TABLE) or (dealing.revealed and is_play):
            raise Refusal("program-rolls")


def _check_setup(setup: GameStarted) -> None:
    if setup.engine > ENGINE:
        raise Unreadable("newer-engine", found=setup.engine, known=ENGINE)
    for key in (f"name.{seat}" for seat in range(setup.seats)):
        name = setup.personal.get(key, "")
        if name is not None and not 0 < len(name) <= LONGEST_NAME:
            problem = notice("name-length", most=LONGEST_NAME)
            raise Unreadable("bad-shape", key=f"personal.{key}", problem=problem)
    if sum(key.startswith("name") for key in setup.personal) > setup.seats:
        raise Unreadable("bad-shape", key="personal", problem=notice("more-names-than-seats"))
    if setup.dice and len(setup.dice.bots) != setup.seats:
        raise Unreadable("bad-shape", key="dice.bots", problem=notice("one-for-each-seat"))


def _entry_of(change: EntryEdit, ref: Ref) -> Entry | None:
    events = list(change.events)
    if change.op == "remove" and not events:
        return None
    kind = OPENS.get(type(events[0])) if events and change.op != "remove" else None
    if kind is None or not CONTINUES.issuperset(map(type, events[1:])):
        raise Unreadable("bad-edit")
    if kind not in ("start", "turn") and RulingMade in map(type, events):
        raise Unreadable("bad-edit")
    own_ref = change.target if change.op == "replace" else ref
    return Entry(kind, own_ref, events, [ref[0]] * len(events), corrected=True)


def _roll_alone(turn: Entry, *, with_ruling: bool) -> Entry:
    kept = [
        index
        for index, event in enumerate(turn.events)
        if index == 0 or (with_ruling and isinstance(event, RulingMade))
    ]
    return replace(turn, events=[turn.events[i] for i in kept], seqs=[turn.seqs[i] for i in kept])


def _misplaced(event: Event) -> Unreadable:
    return Unreadable("misplaced-event", type=event.type)
