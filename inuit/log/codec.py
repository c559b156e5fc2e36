"""Between typed events and the lines of a record."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import orjson
from pydantic import ValidationError

from inuit.log.chain import Draft, Sealed, texts_of
from inuit.refusal import Unreadable
from inuit.shape import Event, Worded, first_problem
from inuit.text import printable

Upcaster: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]
"""Turns the data of one version of an event into that of the next."""


def draft_of(event: Event) -> Draft:
    """What an event says, ready to be sealed."""
    texts = event.personal if isinstance(event, Worded) else {}
    return Draft(event.type, event.v, event.model_dump(mode="json", exclude_defaults=True), texts)


class Codec:
    """Reads the events of one kind of stream, in every version that was ever written."""

    def __init__(
        self,
        models: Iterable[type[Event]],
        upcasters: Mapping[tuple[str, int], Upcaster] | None = None,
    ) -> None:
        self.models = {model.type: model for model in models}
        self._upcasters = upcasters or {}
        # Events are frozen, and most say something that was said before ("d4 was hacked"), so
        # equal bytes share one checked instance.
        self._shared = lru_cache(maxsize=8192)(self._validate)

    def read(self, sealed: Sealed) -> Event:
        """The typed event of a line."""
        data = orjson.dumps(sealed["data"])
        if "personal" not in sealed and len(data) < 200:
            return self._shared(sealed["type"], sealed["v"], data)
        return self.read_draft(Draft(sealed["type"], sealed["v"], sealed["data"], texts_of(sealed)))

    def read_draft(self, draft: Draft) -> Event:
        """The typed event of a draft."""
        event = self._validate(draft.type, draft.v, orjson.dumps(draft.data))
        if not draft.texts:
            return event
        if not isinstance(event, Worded):
            raise Unreadable("bad-shape", key="personal", problem="This event has no texts")
        texts = {key: text and printable(text) for key, text in draft.texts.items()}
        return event.model_copy(update={"personal": texts})

    def _validate(self, kind: str, v: int, data: bytes) -> Event:
        model = self.models.get(kind)
        if model is None or v > model.v:
            raise Unreadable("newer-event", type=kind, v=v)
        for older in range(v, model.v):
            data = orjson.dumps(self._upcasters[kind, older](orjson.loads(data)))
        try:
            event = model.model_validate_json(data)
        except ValidationError as error:
            raise Unreadable("bad-shape", **first_problem(error)) from None
        if "personal" in event.model_fields_set:
            raise Unreadable("bad-shape", key="data.personal", problem="Texts do not go in data")
        return event
