"""The routes of live updates. They need the event loop, so only the service has them."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from inuit.app import links
from inuit.app.loading import GAME
from inuit.app.records import TOURNAMENT
from inuit.app.repository import RecordType
from inuit.app.routes import ANYONE, After
from inuit.app.visitor import Visitor
from inuit.features.tournaments import subscribers
from inuit.log.streams import StreamVersion
from inuit.service.routing import admitting

router = APIRouter(tags=["records"])

Anyone = Annotated[Visitor, Depends(admitting(*ANYONE))]
LastEventId = Annotated[int | None, Header(ge=0, le=10**9)]
_STREAM: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}


@router.get("/games/{game}/events", response_class=StreamingResponse, responses=_STREAM)
async def game_events(
    visitor: Anyone,
    request: Request,
    game: str,
    after: After = 0,
    last_event_id: LastEventId = None,
) -> Response:
    """Each event under its `seq` as id, and after each batch a `frames` message."""
    version = await run_in_threadpool(links.game_version, visitor.repository, visitor.link, game)
    return await _stream(visitor, request, GAME, version, last_event_id or after)


@router.get("/tournaments/{tournament}/events", response_class=StreamingResponse, responses=_STREAM)
async def tournament_events(
    visitor: Anyone,
    request: Request,
    tournament: str,
    after: After = 0,
    last_event_id: LastEventId = None,
) -> Response:
    """Each event under its `seq` as id, and `changed` whenever it or a game at its tables does."""
    version = await run_in_threadpool(
        links.tournament_version, visitor.repository, visitor.link, tournament
    )
    return await _stream(visitor, request, TOURNAMENT, version, last_event_id or after)


async def _stream(
    visitor: Visitor, request: Request, kind: RecordType[Any], version: StreamVersion, after: int
) -> Response:
    record = await run_in_threadpool(subscribers.load_current, visitor.repository, kind, version)
    messages = request.app.state.hub.watch(visitor, version, record, after)
    # The header asks a proxy such as nginx not to hold messages back.
    return StreamingResponse(
        messages, media_type="text/event-stream", headers={"x-accel-buffering": "no"}
    )
