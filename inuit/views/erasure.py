"""What is said of an erasure, in the terminal and on the desk alike."""

from collections.abc import Iterator

from inuit.app.erasing import Outcome
from inuit.app.erasure.choosing import with_class
from inuit.app.erasure.planning import PATH, STORE_NAME, Item, Plan
from inuit.base.language import _, later, listed

_KINDS = {
    "name": later("name"),
    "note": later("note"),
    "title": later("title"),
    "question": later("question"),
    "answer": later("answer"),
    "reason": later("reason"),
    "scribe": later("scribe"),
    "by": later("entered by"),
    "class": later("class"),
    "group": later("age group"),
    STORE_NAME: later("name in the store"),
    PATH: later("path"),
}


def who_is_meant(plan: Plan) -> Iterator[str]:
    """Which entrant of which tournament the person is."""
    entrants = (it for person in plan.people for it in person.appearances if it.entrant)
    for it in (it for it in entrants if it.current and it.name):
        where = {"number": it.entrant, "tournament": it.record.label}
        yield _("{name} is entrant {number} of {tournament}.", name=with_class(it), **where)


def item_text(item: Item) -> str:
    """What an item is, and what it says."""
    return f"{_(_KINDS.get(item.kind, item.kind))}: {item.text}"


def item_place(item: Item) -> str:
    """The record that an item is in."""
    return item.record.label if item.record else _("Backups")


def what_remains(outcome: Outcome) -> Iterator[str]:
    """What an erasure renamed or let go of, and what it did not reach."""
    plan = outcome.plan
    yield from (
        _('{name} now has the name "{new}".', name=old, new=it)
        for old, it in outcome.renamed.items()
    )
    for item in (it for it in plan.items if it.kind == PATH and it.record):
        yield _("The store no longer follows {path}, as that path holds the name.", path=item.text)
    yield from _still_held(outcome)
    if plan.elsewhere:
        yield _("The name stays in {games}, which you did not name.", games=listed(plan.elsewhere))
    for path in plan.file_names:
        yield _("If this file is called after the person, rename it: {path}", path=path)


def _still_held(outcome: Outcome) -> Iterator[str]:
    for path in outcome.backups:
        if path.exists():
            yield _("This backup still holds the name: {path}", path=path)
        else:
            yield _(
                "This backup is gone. If it was only moved, it may hold the name: {path}", path=path
            )
    yield from (_("This file still holds the name: {path}", path=it) for it in outcome.files)
