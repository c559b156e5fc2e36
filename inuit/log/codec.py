"""Between typed events and the lines of a record."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from pydantic import ValidationError

from inuit.base.models import Event, PersonalEvent, first_problem
from inuit.base.refusal import Unreadable, notice
from inuit.base.text import printable
from inuit.log.chain import Draft, Sealed, texts_of

Upcaster: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]
"""Turns the data of one version of an event into that of the next."""
E = TypeVar("E", bound=Event)


def draft_of(event: Event) -> Draft:
    """What an event says, ready to be sealed."""
    texts = event.personal if isinstance(event, PersonalEvent) else {}
    return Draft(event.type, event.v, event.model_dump(mode="json", exclude_defaults=True), texts)


class Codec(Generic[E]):
    """Reads the events of one kind of stream, in every version that was ever written."""

    def __init__(
        self,
        models: Iterable[type[E]],
        upcasters: Mapping[tuple[str, int], Upcaster] | None = None,
    ) -> None:
        self.models = {model.type: model for model in models}
        self.upcasters = upcasters or {}
        # Events are frozen, and most say something that was said before ("d4 was hacked"), so
        # equal bytes share one checked instance.
        self._shared = lru_cache(maxsize=8192)(self._without_texts)

    def read(self, sealed: Sealed) -> E:
        """The typed event of a line."""
        if "personal" not in sealed and len(data := msgspec.json.encode(sealed["data"])) < 200:
            return self._shared(sealed["type"], sealed["v"], data)
        return self.read_draft(Draft(sealed["type"], sealed["v"], sealed["data"], texts_of(sealed)))

    def read_draft(self, draft: Draft) -> E:
        """The typed event of a draft."""
        event = self._validate(draft.type, draft.v, draft.data)
        needs, may_have = (
            (event.needs, event.may_have) if isinstance(event, PersonalEvent) else ((), "")
        )
        for key in needs:
            if key not in draft.texts:
                raise Unreadable("bad-shape", key=f"personal.{key}", problem=notice("is-missing"))
        for key in draft.texts:
            if key not in needs and not re.fullmatch(may_have, key):
                raise Unreadable(
                    "bad-shape", key=f"personal.{key}", problem=notice("does-not-belong")
                )
        if not draft.texts:
            return event
        texts = {key: text and printable(text) for key, text in draft.texts.items()}
        return event.model_copy(update={"personal": texts})

    def _without_texts(self, kind: str, v: int, data: bytes) -> E:
        return self.read_draft(Draft(kind, v, msgspec.json.decode(data), {}))

    def _validate(self, kind: str, v: int, data: dict[str, Any]) -> E:
        model = self.models.get(kind)
        if model is None or v > model.v:
            raise Unreadable("newer-event", type=kind, v=v)
        for older in range(v, model.v):
            data = self.upcasters[kind, older](data)
        try:
            event = model.from_data(data)
        except ValidationError as error:
            raise Unreadable("bad-shape", **first_problem(error)) from None
        if "personal" in event.model_fields_set:
            raise Unreadable("bad-shape", key="data.personal", problem=notice("texts-in-data"))
        return event
