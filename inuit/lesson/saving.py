"""A lesson's records without names, which still verify and can still be edited."""

from collections.abc import Iterator, Sequence

from inuit.game import projector
from inuit.game.annotating import question_set
from inuit.game.events import NoteChanged, TitleGiven
from inuit.game.game import Game
from inuit.lesson.lesson import Lesson, own_title
from inuit.lesson.tree import partings
from inuit.log.chain import Sealed, digest_of, is_name, personal_values, without
from inuit.models import Event
from inuit.rules.events import GameStopped


def without_names(lesson: Lesson, disguised: Sequence[Game]) -> Lesson:
    """Erase every text except those that the `disguised` games show unchanged.

    Texts that were removed or reworded earlier go too: no page shows them, so nobody has checked
    them for nicknames. A text whose disguise differs is erased, and its disguised wording is added
    as a new event. Every earlier head stays in its chain.
    """
    shared = [0, *(it.shared for it in partings(lesson.games))]
    shown = {text for game, at in zip(disguised, shared, strict=True) for text in _shown(game, at)}
    lines = []
    for line, twin, first in zip(lesson.lines, disguised, shared, strict=True):
        hidden = {
            digest_of(it)
            for _, key, it in personal_values(line.game.events)
            if isinstance(it, str) or is_name(key) or it["text"] not in shown
        }
        erased = projector.project([without(event, hidden) for event in line.game.events])
        restated = list(_restated(erased, twin, first))
        lines.append(line._replace(game=projector.evolve(erased, restated)))
    return Lesson(tuple(lines), hides_names=True)


def record_of(lesson: Lesson, number: int) -> Sequence[Sealed]:
    """A line's record by itself. With names hidden it has no texts, as in an anonymous export.

    Disguised texts are not added, as they are in a saved lesson: only a lesson calls the players by
    colours, and an import would put those texts in the place of the stored game's own.
    """
    events = lesson.line(number).game.events
    return [without(it) for it in events] if lesson.hides_names else events


def _shown(game: Game, first: int) -> Iterator[str | None]:
    """The texts that a page shows of a line, whose own entries begin with the `first`."""
    annotations, entries = game.history.annotations, game.history.entries[first:]
    yield own_title(game, is_branch=first > 0)
    for entry in entries:
        yield from (*entry.notes, *entry.rulings)
        yield from (it.personal.get("reason") for it in entry.events if isinstance(it, GameStopped))
    own = {entry.ref for entry in entries}
    for anchor, question in annotations.questions.items():
        yield from (question.text, *question.answers) if anchor.about in own else ()


def _restated(erased: Game, twin: Game, first: int) -> Iterator[Event]:
    has, wants = erased.history.annotations, twin.history.annotations
    title = own_title(twin, is_branch=first > 0)
    if title and title != own_title(erased, is_branch=False):
        yield TitleGiven(personal={"title": title})
    entries = twin.history.entries[first:]
    for kept, entry in zip(erased.history.entries[first:], entries, strict=True):
        for number, text in entry.numbered_notes.items():
            if text != kept.numbered_notes.get(number):
                yield NoteChanged(about=entry.ref, number=number, personal={"note": text})
    own = {entry.ref for entry in entries}
    for anchor, question in wants.questions.items():
        if anchor.about in own and question != has.questions.get(anchor):
            yield question_set(anchor, question)
