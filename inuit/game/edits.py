"""The edits of a correction: as they are asked for, packed into an event, and applied."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from inuit.base.models import Event
from inuit.game.entry import Entry
from inuit.game.events import CODEC, Edit, Enclosed, GameCorrected, Ref
from inuit.log.chain import Draft
from inuit.log.codec import draft_of


@dataclass(frozen=True, slots=True)
class EntryEdit:
    """An edit, with its events as typed objects."""

    op: Literal["replace", "insert", "remove"]
    target: Ref
    events: Sequence[Event] = ()


class AppliedEdit(NamedTuple):
    """One edit of a correction, with the entry before and after it."""

    turn: int
    old: Entry | None
    new: Entry | None


class Correction(NamedTuple):
    """A correction as it took effect."""

    seq: int
    reason: str | None
    by: str | None
    edits: tuple[AppliedEdit, ...]


def pack_edits(changes: Sequence[EntryEdit], reason: str, by: str | None) -> GameCorrected:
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


def unpack_edits(corrected: GameCorrected) -> list[EntryEdit]:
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
        changes.append(
            EntryEdit(edit.op, edit.target, [CODEC.read_draft(draft) for draft in drafts])
        )
    return changes
