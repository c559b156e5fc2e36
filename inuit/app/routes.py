"""The one table of routes. The service hands it to FastAPI, and the portable file looks it up."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, NamedTuple, TypeVar, get_origin, get_type_hints

from pydantic import ConfigDict, Field

from inuit.app.features import FEATURES, modules_called
from inuit.app.links import Role
from inuit.base.models import Digest, Input, problem_in
from inuit.base.refusal import WrongCall, notice
from inuit.base.text import LONGEST_NAME, LONGEST_NOTE

Function = TypeVar("Function", bound=Callable[..., Any])
ANYONE: tuple[Role, ...] = ("scribe", "seat", "watcher")
ZIP = "application/zip"

Line = Annotated[str, Field(max_length=3 * LONGEST_NOTE)]
Text = Annotated[str, Field(max_length=LONGEST_NOTE)]
Name = Annotated[str, Field(max_length=LONGEST_NAME)]
StoreName = Annotated[str, Field(min_length=1, max_length=120)]
WriteId = Annotated[str, Field(pattern="^[0-9A-Za-z_-]{16,64}$")]
Ordinal = Annotated[int, Field(ge=1, le=10**6)]
Turn = Annotated[int | None, Field(ge=0, le=10**6)]
After = Annotated[int, Field(ge=0, le=10**9, description="The `seq` of the last event seen.")]
Limit = Annotated[int, Field(ge=1, le=500)]
Offset = Annotated[int, Field(ge=0, le=10**9)]


class Body(Input):
    """The JSON of a request. A key that is not known is refused, not ignored."""

    # FastAPI warns of a model that is not built yet.
    model_config = ConfigDict(defer_build=False, validate_by_name=False)


class WriteBody(Body):
    """A write names the head that it expects."""

    head: Digest
    write_id: WriteId | None = Field(
        default=None, description="A random id, such as a UUID, by which a retry is known."
    )


class Download(NamedTuple):
    """A file for the caller to save. The page that asked for it gives it its name."""

    content: bytes
    media_type: str


@dataclass(frozen=True)
class Route:
    """A function that answers a request. The organiser may call it, and so may the `roles`.

    It takes a `Visitor`, the parts of the path, the values of the query, and perhaps a `body`.
    It returns a view for JSON, a string of HTML, a `Download` of one of the `media_types`, or None.
    """

    method: str
    path: str
    roles: tuple[Role, ...]
    function: Callable[..., Any]
    subject: str
    is_private: bool
    """Whether it exists only for our own pages, and so may change with them."""
    media_types: tuple[str, ...]

    @cached_property
    def query(self) -> dict[str, bool]:
        """The parameters that come from the query, each with whether it takes several values."""
        _visitor, *names = inspect.signature(self.function).parameters
        types = get_type_hints(self.function)
        return {
            name: get_origin(types[name]) in (list, Sequence)
            for name in names
            if name != "body" and f"{{{name}}}" not in self.path
        }

    def check_query(self, keys: Iterable[str]) -> None:
        """Refuse a key that is unknown or given twice, since ignoring one could leak names.

        Any route takes `lang`, and the `_` with which some clients get past caches.
        """
        for key, count in Counter(keys).items():
            if key not in (*self.query, "lang", "_"):
                raise WrongCall(
                    "bad-request", key=f"query.{key}", problem=notice("does-not-belong")
                )
            if count > 1 and not self.query.get(key, True):
                raise WrongCall("bad-request", key=f"query.{key}", problem=notice("given-twice"))


class Routes(list[Route]):
    """The routes of one feature, which its module `routes` has under the name `routes`."""

    def __init__(self, subject: str, *, private: bool = False) -> None:
        super().__init__()
        self.get, self.post, self.delete = (
            partial(self._adding, method, subject, private=private)
            for method in ("GET", "POST", "DELETE")
        )

    def _adding(
        self,
        method: str,
        subject: str,
        path: str,
        *roles: Role,
        private: bool,
        gives: Iterable[str] = (),
    ) -> Callable[[Function], Function]:
        def add(function: Function) -> Function:
            self.append(Route(method, path, roles, function, subject, private, tuple(gives)))
            return function

        return add


def routes_of(features: tuple[str, ...] = FEATURES) -> list[Route]:
    """The routes of some features; by default, of all."""
    return [route for module in modules_called("routes", features) for route in module.routes]


def bad_request(error: Mapping[str, Any], *within: str) -> WrongCall:
    """The refusal for what pydantic found in a request, or `within` one of its parts."""
    steps = (step for step in error["loc"] if step not in ("int", "str"))  # A union's members.
    key = ".".join(map(str, (*within, *steps)))
    return WrongCall("bad-request", key=key, problem=problem_in(error))
