"""Answers the pages of the portable file, with the service's own routes and no HTTP."""

import inspect
import json
import re
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, unquote

from pydantic import TypeAdapter, ValidationError

from inuit.app.links import Link
from inuit.app.routes import Route, Routes, bad_request, routes_of
from inuit.app.snapshots import Snapshot
from inuit.app.visitor import Visitor
from inuit.base.language import speaking
from inuit.base.refusal import Missing, Refusal
from inuit.features.links.views import LinkView, link_view
from inuit.views.typed import refused_view

_FEATURES = ("listing", "playing", "recording", "rulesets", "study")
"""Those that the portable file has pages for."""
_adapter = cache(TypeAdapter)


class Worker:
    """Whoever has the file is its organiser. The page keeps the store, as texts under keys."""

    def __init__(self) -> None:
        self._snapshot = Snapshot({})
        own = Routes("portable")
        own.get("/me")(self._own_link)
        own.post("/games/{game}/removals")(self._remove_game)
        self._routes = [*own, *routes_of(_FEATURES)]

    def restore(self, texts: str) -> None:
        """Take the store as the page has it, in JSON."""
        self._snapshot = Snapshot(json.loads(texts))

    def changes(self) -> str:
        """What the page must keep before it shows the last answer, in JSON."""
        return json.dumps(self._snapshot.changes())

    def answer(self, method: str, address: str, body: str, language: str) -> tuple[str, str]:
        """The kind of the answer, which is `json`, `html` or `refused`, and its text."""
        with speaking(language):
            try:
                return self._call(method, address, body)
            except Refusal as refusal:
                return "refused", refused_view(refusal).model_dump_json()

    def _call(self, method: str, address: str, body: str) -> tuple[str, str]:
        path, _, query = address.partition("?")
        route, parts = self._find(method, f"/{path}")
        asked = parse_qsl(query)
        route.check_query(key for key, _ in asked)
        given = dict[str, Any](asked) | parts | ({"body": json.loads(body)} if body else {})
        signature = inspect.signature(route.function)
        _visitor, *parameters = signature.parameters.values()
        arguments = {
            parameter.name: _checked(parameter, given[parameter.name])
            for parameter in parameters
            if parameter.name in given
        }
        visitor = Visitor(Link("organiser"), self._snapshot.repository, "")
        result = route.function(visitor, **arguments)
        if isinstance(result, str):
            return "html", result
        return "json", _adapter(signature.return_annotation).dump_json(result).decode()

    def _find(self, method: str, path: str) -> tuple[Route, dict[str, str]]:
        for route in self._routes:
            pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", route.path)
            if route.method == method and (found := re.fullmatch(pattern, path)):
                return route, {name: unquote(part) for name, part in found.groupdict().items()}
        raise Missing("no-such-route")

    def _own_link(self, visitor: Visitor) -> LinkView:
        return link_view(visitor.link)

    def _remove_game(self, _visitor: Visitor, game: str) -> None:
        self._snapshot.remove(game)


def _checked(parameter: inspect.Parameter, value: object) -> object:
    try:
        return _adapter(parameter.annotation).validate_python(value)
    except ValidationError as error:
        raise bad_request(error.errors()[0], parameter.name) from None
