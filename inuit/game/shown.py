"""Which texts of a record a page shows. The others, such as removed notes, must not go with it."""

from collections.abc import Container, Iterator, Sequence

from inuit.game.events import NoteChanged, QuestionSet, TitleGiven
from inuit.game.game import Game
from inuit.log.chain import Sealed, digest_of, is_name, personal_values, without
from inuit.rules.events import GameStopped


def own_title(game: Game, *, is_branch: bool) -> str | None:
    """What a game has been called. A branch does not go by the title of the game."""
    return game.history.annotations.title or (None if is_branch else game.title)


def shown_texts(game: Game, first: int = 0) -> Iterator[str | None]:
    """What a page shows besides the names. Of a branch it has the entries from the `first` on."""
    annotations, entries = game.history.annotations, game.history.entries[first:]
    yield own_title(game, is_branch=first > 0)
    for entry in entries:
        yield from (*entry.notes, *entry.rulings)
        yield from (
            stop.personal.get("reason") for stop in entry.events if isinstance(stop, GameStopped)
        )
    own = {entry.ref for entry in entries}
    for anchor, question in annotations.questions.items():
        yield from (question.text, *question.answers) if anchor.about in own else ()


def with_only(
    events: Sequence[Sealed], texts: Container[str | None], names: Container[str]
) -> list[Sealed]:
    """The events with every other text erased, which keeps their hashes."""

    def is_shown(key: str, text: str) -> bool:
        return text in names if is_name(key) else text in texts and not _is_a_helper(key)

    values = (
        (key, value) for _, key, value in personal_values(events) if not isinstance(value, str)
    )
    hidden = {digest_of(value) for key, value in values if not is_shown(key, value["text"])}
    return [without(event, hidden) for event in events]


def holds_names(events: Sequence[Sealed]) -> bool:
    """Whether a record still has the name of a player, of its scribe, or of who corrected it."""
    keys = (key for _, key, value in personal_values(events) if not isinstance(value, str))
    return any(is_name(key) or _is_a_helper(key) for key in keys)


def would_disguise(copy: Sequence[Sealed], record: Sequence[Sealed]) -> bool:
    """Whether a copy's further events would give a record the texts of a lesson without names."""
    rewording = (NoteChanged.type, QuestionSet.type, TitleGiven.type)
    rewords = any(event["type"] in rewording for event in copy[len(record) :])
    return rewords and holds_names(record) and not holds_names(copy)


def _is_a_helper(key: str) -> bool:
    return key.rpartition(".")[2] in ("scribe", "by")
