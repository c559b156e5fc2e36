"""Refusals as HTTP responses, with the same codes and words as on the command line."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from inuit.app.routes import bad_request
from inuit.base.budget import OverBudget
from inuit.base.refusal import (
    Conflict,
    Damaged,
    Forbidden,
    Missing,
    Refusal,
    Unavailable,
    WrongCall,
    notice,
)
from inuit.service.lanes import Closing
from inuit.views.typed import refused_view

_BY_CODE = {
    "no-link": 401,
    "wrong-method": 405,
    "already-exists": 409,
    "body-too-large": 413,
    "too-fast": 429,
    "too-many-streams": 429,
}
_BY_KIND = {Forbidden: 403, Missing: 404, Conflict: 409, Damaged: 500, Unavailable: 503}
_HEADERS = {
    401: {"www-authenticate": "Bearer"},
    429: {"retry-after": "1"},
    503: {"retry-after": "1"},
}


def refusal_response(refusal: Refusal) -> Response:
    """The response for a refusal. Of several, the first leads and all are listed."""
    first = refusal.refusals[0]
    if "store" in first.values:
        first.values["store"] = "-"  # Where the store is kept is no client's business.
    by_kind = (status for kind, status in _BY_KIND.items() if isinstance(first, kind))
    status = _BY_CODE.get(first.code) or next(by_kind, 422)
    body = refused_view(refusal).model_dump_json()
    headers = _HEADERS.get(status, {})
    # Connections may be what the service is short of, so this one is closed.
    if status == 429 or first.code == "too-slow":
        headers = headers | {"connection": "close"}
    return Response(body, status, headers, "application/json")


def over_budget_response(given_up: OverBudget) -> Response:
    """The response for work that was given up. Only after a restart is it worth another try."""
    is_closing = isinstance(given_up, Closing)
    return refusal_response(Unavailable("too-busy") if is_closing else WrongCall("too-much-work"))


def handle_errors(app: FastAPI) -> None:
    """Give every error the same shape."""

    @app.exception_handler(Refusal)
    async def _refused(_: Request, refusal: Refusal) -> Response:
        return refusal_response(refusal)

    @app.exception_handler(RequestValidationError)
    async def _invalid(_: Request, error: RequestValidationError) -> Response:
        return refusal_response(bad_request(error.errors()[0]))

    @app.exception_handler(HTTPException)
    async def _unrouted(_: Request, error: HTTPException) -> Response:
        known = {404: Missing("no-such-route"), 405: WrongCall("wrong-method")}
        other = WrongCall("bad-request", key="body", problem=notice("not-usable"))
        response = refusal_response(known.get(error.status_code, other))
        response.headers.update(error.headers or {})
        return response
