"""The base of every stored model: frozen, strict, and explicit about personal text."""

import re
from collections.abc import Mapping
from types import ModuleType
from typing import Annotated, Any, ClassVar, Self

import msgspec
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.json_schema import SkipJsonSchema

from inuit.base.refusal import Notice, notice

Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Id = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Day = Annotated[str, Field(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
Count = Annotated[int, Field(ge=0, le=1_000_000)]

# Our codes for pydantic's error types. Other types go by their first word, in `_EXPECTED_TYPES`.
_PROBLEMS = {
    "missing": "is-missing",
    "extra_forbidden": "does-not-belong",
    "greater_than_equal": "too-small",
    "less_than_equal": "too-large",
    "less_than": "not-below",
    "too_short": "too-few-items",
    "too_long": "too-many-items",
    "string_too_short": "too-few-characters",
    "string_too_long": "too-many-characters",
    "string_pattern_mismatch": "wrong-pattern",
}
_EXPECTED_TYPES = {
    "int": "not-an-integer",
    "float": "not-a-number",
    "finite": "not-a-number",
    "bool": "not-a-switch",
    "string": "not-a-text",
    "list": "not-a-list",
    "tuple": "not-a-list",
    "dict": "not-a-table",
    "model": "not-a-table",
    "json": "not-valid-json",
}


class Model(BaseModel):
    """A value that is checked once, when it is made, and never changes."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)

    @classmethod
    def declared_in(cls, *modules: ModuleType) -> list[type[Self]]:
        """The subclasses that these modules define, so that no list of them has to be kept."""
        return [
            member
            for module in modules
            for member in vars(module).values()
            if isinstance(member, type) and issubclass(member, cls)
            if member.__module__ == module.__name__
        ]


class Input(Model):
    """What a caller asks for. It may come from JSON, so a list will do for a tuple."""

    model_config = ConfigDict(strict=False)


class Event(Model):
    """The `data` of one line of a record. `type` and `v` name its shape for good."""

    type: ClassVar[str]
    v: ClassVar[int] = 1

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        """Check the `data` of a line. In JSON, unlike Python, a list may stand for a tuple."""
        return cls.model_validate_json(msgspec.json.encode(data))


class PersonalEvent(Event):
    """An event that comes with personal text. A text that was erased is None."""

    needs: ClassVar[tuple[str, ...]] = ()
    """The keys that it must have."""
    may_have: ClassVar[str] = ""
    """A pattern for its other keys."""
    personal: SkipJsonSchema[dict[str, str | None]] = Field(default={}, exclude=True)


def first_problem(error: ValidationError) -> dict[str, Any]:
    """The `key` and the `problem` of a validation error, as the values of a refusal."""
    found = error.errors()[0]
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in found["loc"])
    return {"key": "".join(steps).lstrip(".") or "data", "problem": problem_in(found)}


def problem_in(error: Mapping[str, Any]) -> Notice:
    """What pydantic found, as a code that can be put into any language.

    Our own validators raise a `ValueError` that holds their notice.
    """
    kind, details = error["type"], error.get("ctx", {})
    if kind == "value_error" and isinstance(own := details["error"].args[0], Notice):
        return own
    if kind == "literal_error":
        return notice("not-among", choices=re.split(", | or ", details["expected"]))
    if kind in _PROBLEMS:
        return Notice(_PROBLEMS[kind], details)
    return notice(_EXPECTED_TYPES.get(kind.partition("_")[0], "not-usable"))
