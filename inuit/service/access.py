"""Who is let in. Each route names the roles that it serves; the organiser may do everything."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from inuit.app.links import Role
from inuit.base.refusal import Forbidden
from inuit.endpoints.routes import ANYONE
from inuit.endpoints.visitor import Visitor

_bearer = HTTPBearer(auto_error=False, description="The key of a link.")


def admitting(*roles: Role) -> Callable[..., Awaitable[Visitor]]:
    """The dependency that gives a route its visitor, or refuses any other role."""

    async def admit(request: Request, _: Annotated[object, Depends(_bearer)]) -> Visitor:
        link, state = request.state.link, request.app.state
        if link.role not in ("organiser", *roles):
            raise Forbidden("not-allowed")
        return Visitor(link, state.repository, state.url or str(request.base_url))

    return admit


Organiser = Annotated[Visitor, Depends(admitting())]
Scribe = Annotated[Visitor, Depends(admitting("scribe"))]
Watcher = Annotated[Visitor, Depends(admitting("watcher"))]
Anyone = Annotated[Visitor, Depends(admitting(*ANYONE))]
