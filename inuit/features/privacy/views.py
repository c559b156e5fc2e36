"""What an erasure will do or has done, as data and in words."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from inuit.base.language import _, later, listed
from inuit.features.privacy.choosing import with_class
from inuit.features.privacy.erasing import Erasure
from inuit.features.privacy.planning import PATH, STORE_NAME, Item, Plan
from inuit.views.typed import TypedView


class ErasureItemView(TypedView):
    """A text, a record's name in the store, or a path."""

    mark: str = Field(description="What `--also` takes.")
    game: str | None
    kind: str
    text: str


class ErasureChoiceView(TypedView):
    """Some items that read alike, with the records that they are in."""

    mark: str
    text: str
    places: list[str]


class ErasureView(TypedView):
    """`erased` is true only once the items, and the bytes that held them, are gone."""

    erased: bool
    items: list[ErasureItemView]
    doubtful: list[ErasureItemView] = Field(description="What might mean the person, and stays.")
    spared: list[str]
    elsewhere: list[str] = Field(description="Stored records of the person that were not named.")
    renamed: dict[str, str]
    files: list[str] = Field(description="The backups and other files that still hold the name.")
    going: list[ErasureChoiceView] = Field(description="The items in words.")
    choices: list[ErasureChoiceView] = Field(description="The same for what is `doubtful`.")
    remarks: list[str] = Field(description="Who is meant; or once it is done, what remains.")


def erasure_view(outcome: Erasure, *, erased: bool) -> ErasureView:
    """An erasure that is only planned, or that is done."""
    plan = outcome.plan
    return ErasureView(
        erased=erased,
        items=list(map(_item_view, plan.items)),
        doubtful=list(map(_item_view, plan.doubtful)),
        spared=list(plan.spared),
        elsewhere=list(plan.elsewhere),
        renamed=outcome.renamed,
        files=[str(path) for path in (*outcome.backups, *outcome.files, *plan.file_names)],
        going=_choice_views(plan.items),
        choices=_choice_views(plan.doubtful),
        remarks=list(what_remains(outcome) if erased else who_is_meant(plan)),
    )


def _choice_views(items: Sequence[Item]) -> list[ErasureChoiceView]:
    places: dict[tuple[str, str], dict[str, None]] = {}
    for item in items:
        places.setdefault((item.mark, item_text(item)), {})[item_place(item)] = None
    return [
        ErasureChoiceView(mark=mark, text=text, places=list(own))
        for (mark, text), own in places.items()
    ]


def _item_view(item: Item) -> ErasureItemView:
    game = item.record.label if item.record else None
    return ErasureItemView(mark=item.mark, game=game, kind=item.kind, text=item.text)


_KINDS = {
    "name": later("name"),
    "first": later("first name"),
    "last": later("last name"),
    "short": later("short name"),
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
    named = (own for person in plan.people for own in person.in_order)
    for appearance in (own for own in named if own.entrant and own.current):
        where = {"number": appearance.entrant, "tournament": appearance.record.label}
        yield _("{name} is entrant {number} of {tournament}.", name=with_class(appearance), **where)
    if plan.is_matched_by_name:
        yield _(
            "Only name and class show that these are one child, as in a season. If one is another "
            "child, put that right in the season first."
        )


def item_text(item: Item) -> str:
    """What an item is, and what it says."""
    return f"{_(_KINDS.get(item.kind, item.kind))}: {item.text}"


def item_place(item: Item) -> str:
    """The record that an item is in."""
    return item.record.label if item.record else _("Backups")


def what_remains(outcome: Erasure) -> Iterator[str]:
    """What an erasure renamed or let go of, and what it did not reach."""
    plan = outcome.plan
    yield from (
        _('{name} now has the name "{new}".', name=old, new=new)
        for old, new in outcome.renamed.items()
    )
    for item in (item for item in plan.items if item.kind == PATH and item.record):
        yield _("The store no longer follows {path}, as that path holds the name.", path=item.text)
    yield from _still_held(outcome)
    if plan.elsewhere:
        yield _("The name stays in {games}, which you did not name.", games=listed(plan.elsewhere))
    for path in plan.file_names:
        yield _("If this file is called after the person, rename it: {path}", path=path)


def _still_held(outcome: Erasure) -> Iterator[str]:
    for path in outcome.backups:
        if path.exists():
            yield _("This backup still holds the name: {path}", path=path)
        else:
            yield _(
                "This backup is gone. If it was only moved, it may hold the name: {path}", path=path
            )
    yield from (_("This file still holds the name: {path}", path=path) for path in outcome.files)
