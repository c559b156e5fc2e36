"""Serves the routes that the portable file answers too."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from inuit.endpoints.routes import Route, Routes
from inuit.endpoints.visitor import Visitor
from inuit.service.access import admitting


def router_of(routes: Routes) -> APIRouter:
    """The same routes for FastAPI."""
    router = APIRouter(tags=[routes.subject])
    for route in routes.all:
        gives_html = inspect.signature(route.function).return_annotation is str
        kind: dict[str, Any] = {"response_class": HTMLResponse} if gives_html else {}
        router.add_api_route(route.path, _guarded(route), methods=[route.method], **kind)
    return router


def _guarded(route: Route) -> Callable[..., Any]:
    """The function, with a signature that tells FastAPI where its visitor comes from.

    It goes to a thread by itself. FastAPI would use a second one to check the result.
    """

    @wraps(route.function)
    async def endpoint(**arguments: Any) -> Any:
        return await run_in_threadpool(route.function, **arguments)

    signature = inspect.signature(route.function)
    visitor, *others = signature.parameters.values()
    admitted = visitor.replace(annotation=Annotated[Visitor, Depends(admitting(*route.roles))])
    vars(endpoint)["__signature__"] = signature.replace(parameters=[admitted, *others])
    return endpoint
