"""What an erasure will do, or has done."""

from collections.abc import Sequence

from pydantic import Field

from inuit.app.erasing import Outcome
from inuit.app.erasure.planning import Item
from inuit.views.erasure import item_place, item_text, what_remains, who_is_meant
from inuit.views.outgoing.view import TypedView


class ErasureItemView(TypedView):
    """A text, a record's name in the store, or a path."""

    mark: str = Field(description="What `--also` takes.")
    game: str | None
    kind: str
    text: str


class ErasureView(TypedView):
    """`erased` is true only once the items, and the bytes that held them, are gone."""

    erased: bool
    items: list[ErasureItemView]
    doubtful: list[ErasureItemView] = Field(description="What might mean the person, and stays.")
    spared: list[str]
    elsewhere: list[str] = Field(description="Stored records of the person that were not named.")
    renamed: dict[str, str]
    files: list[str] = Field(description="The backups and other files that still hold the name.")


class ErasureChoiceView(TypedView):
    """Some items that read alike, with the records that they are in."""

    mark: str
    text: str
    places: list[str]


class WordedErasureView(ErasureView):
    """An erasure, also in words."""

    going: list[ErasureChoiceView]
    choices: list[ErasureChoiceView] = Field(description="The same for what is `doubtful`.")
    remarks: list[str] = Field(description="Who is meant; or once it is done, what remains.")


def worded_erasure_view(outcome: Outcome, *, erased: bool) -> WordedErasureView:
    """An erasure with all that a page needs."""
    plan = outcome.plan
    return WordedErasureView(
        **vars(erasure_view(outcome, erased=erased)),
        going=_choice_views(plan.items),
        choices=_choice_views(plan.doubtful),
        remarks=list(what_remains(outcome) if erased else who_is_meant(plan)),
    )


def erasure_view(outcome: Outcome, *, erased: bool) -> ErasureView:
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
