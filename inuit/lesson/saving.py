"""The records that go into a saved lesson. They have only the texts that its page shows."""

from collections.abc import Container, Iterator, Sequence

from inuit.base.models import Event
from inuit.game import projector
from inuit.game.annotating import question_set
from inuit.game.events import NoteChanged, TitleGiven
from inuit.game.game import Game
from inuit.game.shown import own_title, shown_texts, with_only
from inuit.lesson.lesson import Lesson
from inuit.lesson.tree import partings
from inuit.log.chain import Sealed, without


def with_shown_texts(lesson: Lesson, shown: Sequence[Game], names: Container[str]) -> Lesson:
    """Erase every text except these `names`, and what the page's games show unchanged.

    So removed notes go, and the reasons of corrections. Where names are hidden, a text whose
    disguise differs is erased, and its disguised wording is added as a new event. Every earlier
    head stays in its chain.
    """
    shared = [0, *(it.shared for it in partings(lesson.games))]
    texts = {text for game, at in zip(shown, shared, strict=True) for text in shown_texts(game, at)}
    lines = []
    for line, twin, first in zip(lesson.lines, shown, shared, strict=True):
        erased = projector.project(with_only(line.game.events, texts, names))
        restated = list(_restated(erased, twin, first))
        lines.append(line._replace(game=projector.evolve(erased, restated)))
    return lesson._replace(lines=tuple(lines))


def record_of(lesson: Lesson, number: int) -> Sequence[Sealed]:
    """A line's record by itself. With names hidden it has no texts, as in an anonymous export.

    Disguised texts are not added, as they are in a saved lesson: only a lesson calls the players by
    colours, and an import would put those texts in the place of the stored game's own.
    """
    events = lesson.line(number).game.events
    return [without(it) for it in events] if lesson.hides_names else events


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
