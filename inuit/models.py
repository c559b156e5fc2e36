"""The base of every stored model: frozen, strict, and explicit about personal text."""

from typing import Annotated, Any, ClassVar, Self

import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.json_schema import SkipJsonSchema

Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Id = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Day = Annotated[str, Field(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
Count = Annotated[int, Field(ge=0, le=1_000_000)]


class Model(BaseModel):
    """A value that is checked once, when it is made, and never changes."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)


class Event(Model):
    """The `data` of one line of a record. `type` and `v` name its shape for good."""

    type: ClassVar[str]
    v: ClassVar[int] = 1

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        """Check the `data` of a line. In JSON, unlike Python, a list may stand for a tuple."""
        return cls.model_validate_json(orjson.dumps(data))


class PersonalEvent(Event):
    """An event that comes with personal text. A text that was erased is None."""

    needs: ClassVar[tuple[str, ...]] = ()
    """The keys that it must have."""
    may_have: ClassVar[str] = ""
    """A pattern for its other keys."""
    personal: SkipJsonSchema[dict[str, str | None]] = Field(default={}, exclude=True)


def first_problem(error: ValidationError) -> dict[str, str]:
    """The key and the complaint of a validation error, as the values of a refusal."""
    problem = error.errors()[0]
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in problem["loc"])
    return {
        "key": "".join(steps).lstrip(".") or "data",
        "problem": problem["msg"].removeprefix("Value error, "),
    }
