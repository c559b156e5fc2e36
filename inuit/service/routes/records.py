"""What games and tournaments have in common: audit, export, import and live updates."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from inuit.app import auditing, exporting, importing, links, results
from inuit.app.loading import GAME
from inuit.app.records import TOURNAMENT
from inuit.app.repository import RecordType
from inuit.endpoints import incoming
from inuit.endpoints.visitor import Visitor
from inuit.log.streams import StreamVersion
from inuit.service.access import Anyone, Organiser
from inuit.service.downloads import download
from inuit.views.as_csv import record_csv
from inuit.views.outgoing.records import ImportedView, imported_view
from inuit.views.outgoing.view import AuditView, audit_view

router = APIRouter(tags=["records"])

LastEventId = Annotated[int | None, Header(ge=0, le=10**9)]
_STREAM: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}
_BYTES = {
    "requestBody": {
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    }
}
_TYPES = {
    "jsonl": "application/jsonl",
    "sheet": "text/plain",
    "csv": "text/csv",
    "archive": "application/zip",
}


@router.get("/records/{record}/audit")
def audit(
    visitor: Organiser, record: str, head: incoming.Name | None = None, strict: bool = False
) -> AuditView:
    """The audit of a game, or of a tournament with its games."""
    report = auditing.audit_stream(visitor.repository, visitor.record(record), head)
    return audit_view(report, strict=strict)


@router.get(
    "/records/{record}/export",
    response_class=Response,
    responses={200: {"content": {it: {} for it in _TYPES.values()}}},
)
def export(
    visitor: Organiser,
    record: str,
    form: Annotated[Literal["jsonl", "sheet", "csv", "archive"], Query(alias="format")] = "jsonl",
    anonymous: bool = False,
    excel: bool = False,
) -> Response:
    """A game or a tournament, as `inuit export` gives it."""
    content, _ = exporting.export(
        visitor.repository,
        visitor.record(record),
        form,
        partial(record_csv, excel=excel),
        anonymous=anonymous,
    )
    return download(content, _TYPES[form])


@router.post("/records", openapi_extra=_BYTES)
async def import_(
    visitor: Organiser, request: Request, name: incoming.StoreName = "game"
) -> list[ImportedView]:
    """Audit a record or an archive, and take in what is new."""
    content = await request.body()
    imported = await run_in_threadpool(importing.import_bytes, visitor.repository, content, name)
    return [imported_view(it) for it in imported]


@router.get("/games/{game}/events", response_class=StreamingResponse, responses=_STREAM)
async def game_events(
    visitor: Anyone,
    request: Request,
    game: str,
    after: incoming.After = 0,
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
    after: incoming.After = 0,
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
    record = await run_in_threadpool(results.load_current, visitor.repository, kind, version)
    messages = request.app.state.hub.watch(visitor, version, record, after)
    # The header asks a proxy such as nginx not to hold messages back.
    return StreamingResponse(
        messages, media_type="text/event-stream", headers={"x-accel-buffering": "no"}
    )
