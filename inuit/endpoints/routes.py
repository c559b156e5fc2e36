"""A table of routes, which the service hands to FastAPI and the portable file looks up itself."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from inuit.app.links import Role

Function = TypeVar("Function", bound=Callable[..., Any])

ANYONE: tuple[Role, ...] = ("scribe", "seat", "watcher")


class Route(NamedTuple):
    """`function` takes a visitor, then the path's parts, the query's values and a `body`.

    One that returns a string gives HTML. The organiser may call it, and so may the `roles`.
    """

    method: str
    path: str
    roles: tuple[Role, ...]
    function: Callable[..., Any]


class Routes:
    """The routes of one subject."""

    def __init__(self, subject: str) -> None:
        self.subject = subject
        self.all: list[Route] = []

    def get(self, path: str, *roles: Role) -> Callable[[Function], Function]:
        """Add a function that answers GET."""
        return self._adding("GET", path, roles)

    def post(self, path: str, *roles: Role) -> Callable[[Function], Function]:
        """Add a function that answers POST."""
        return self._adding("POST", path, roles)

    def _adding(
        self, method: str, path: str, roles: tuple[Role, ...]
    ) -> Callable[[Function], Function]:
        def add(function: Function) -> Function:
            self.all.append(Route(method, path, roles, function))
            return function

        return add
