"""An entry: the events that one line of a sheet stands for, such as a turn or a sighting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from inuit.game.events import (
    CODEC,
    Edit,
    Enclosed,
    GameCorrected,
    GameStarted,
    NoteAdded,
    Ref,
    ResultDeclared,
    RulingMade,
)
from inuit.log.chain import Draft
from inuit.log.codec import draft_of
from inuit.rules import events as play
from inuit.shape import Event

Kind: TypeAlias = Literal["start", "turn", "sighting", "leave", "stop", "result"]

OPENS: dict[type[Event], Kind] = {
    GameStarted: "start",
    play.DiceRolled: "turn",
    play.TurnSkipped: "turn",
    play.TurnMissed: "turn",
    play.TableSighted: "sighting",
    play.PlayerLeft: "leave",
    play.GameStopped: "stop",
    ResultDeclared: "result",
}
"""The events that begin an entry."""
CONTINUES = frozenset({play.FigurePlaced, *play.VERBS, play.TurnEnded, RulingMade, NoteAdded})


@dataclass(slots=True)
class Entry:
    """`seqs` has, for each event, the `seq` of the line that holds it."""

    kind: Kind
    ref: Ref
    events: list[Event]
    seqs: list[int]
    mended: bool = False
    dealt: bool = False
    """Whether the program rolled for it."""

    def copy(self) -> Entry:
        """A copy that can grow without changing this one."""
        return replace(self, events=list(self.events), seqs=list(self.seqs))

    @property
    def roll(self) -> play.DiceRolled | None:
        """The roll, if this is a turn that had one."""
        first = self.events[0]
        return first if isinstance(first, play.DiceRolled) else None

    @property
    def actions(self) -> list[play.Action]:
        """The walks, hacks, dips and weather, in order."""
        return [event for event in self.events if isinstance(event, play.Action)]

    @property
    def finished(self) -> bool:
        """Whether this is a turn that has ended."""
        return play.TurnEnded in map(type, self.events)

    @property
    def ruled(self) -> bool:
        """Whether a ruling lets it stand."""
        return RulingMade in map(type, self.events)

    @property
    def rulings(self) -> list[str | None]:
        """The reason of each ruling; None if it was erased."""
        return [e.personal.get("reason") for e in self.events if isinstance(e, RulingMade)]

    @property
    def notes(self) -> list[str]:
        """The remarks that have not been erased."""
        texts = (e.personal.get("note") for e in self.events if isinstance(e, NoteAdded))
        return [text for text in texts if text]


@dataclass(frozen=True, slots=True)
class Change:
    """An edit, with its events as typed objects."""

    op: Literal["replace", "insert", "remove"]
    target: Ref
    events: Sequence[Event] = ()


def correction(changes: Sequence[Change], reason: str, by: str | None) -> GameCorrected:
    """Pack changes into one event. The texts of enclosed events move to its `personal`."""
    texts: dict[str, str | None] = {"reason": reason}
    if by:
        texts["by"] = by
    edits = []
    for number, change in enumerate(changes, 1):
        drafts = [draft_of(event) for event in change.events]
        for place, draft in enumerate(drafts, 1):
            texts |= {f"{number}.{place}.{key}": text for key, text in draft.texts.items()}
        events = tuple(Enclosed(type=draft.type, v=draft.v, data=draft.data) for draft in drafts)
        edits.append(Edit(op=change.op, target=change.target, events=events))
    return GameCorrected(edits=tuple(edits), personal=texts)


def changes_in(corrected: GameCorrected) -> list[Change]:
    """Unpack a correction."""
    texts: dict[tuple[str, ...], dict[str, str | None]] = {}
    for key, text in corrected.personal.items():
        *owner, own_key = key.split(".", 2)
        texts.setdefault(tuple(owner), {})[own_key] = text
    changes = []
    for number, edit in enumerate(corrected.edits, 1):
        drafts = (
            Draft(event.type, event.v, event.data, texts.get((str(number), str(place)), {}))
            for place, event in enumerate(edit.events, 1)
        )
        changes.append(Change(edit.op, edit.target, [CODEC.read_draft(draft) for draft in drafts]))
    return changes
