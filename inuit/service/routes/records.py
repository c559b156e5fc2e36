"""What games and tournaments have in common: audit, export, import and live updates."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from inuit.app.archive import Archive
from inuit.app.desk import games_in, pass_on
from inuit.app.importing import import_archive, import_record
from inuit.app.records import examine
from inuit.game.findings import read_head
from inuit.game.game import Game
from inuit.log.marks import Mark
from inuit.log.reading import read_record
from inuit.service import incoming, outgoing
from inuit.service.access import Anyone, Organiser, Visitor
from inuit.tournament.tournament import Tournament
from inuit.views.as_json import report_json
from inuit.views.exports import export_record
from inuit.zipfiles import is_zip

router = APIRouter(tags=["records"])

After = Annotated[int, Query(ge=0, le=10**9, description="The `seq` of the last event seen.")]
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


@router.get("/records/{record}/audit", response_model=outgoing.Audit)
def audit(
    visitor: Organiser, record: str, head: incoming.Name | None = None, strict: bool = False
) -> Any:
    """The audit of a game, or of a tournament with its games."""
    store, name = visitor.store, visitor.shelf.require(record).name
    report, _ = examine(store.stream(name).read(), name, head and read_head(head), games_in(store))
    return report_json(report, strict=strict)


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
) -> Response:
    """A game or a tournament, as `inuit export` gives it."""
    store, name = visitor.store, visitor.shelf.require(record).name
    content = export_record(
        store.stream(name).read(), name, form, games_in(store), anonymous=anonymous
    )
    return Response(content, media_type=_TYPES[form], headers={"content-disposition": "attachment"})


@router.post("/records", response_model=list[outgoing.Imported], openapi_extra=_BYTES)
async def import_(visitor: Organiser, request: Request, name: incoming.StoreName = "game") -> Any:
    """Audit a record or an archive, and take in what is new."""
    return await run_in_threadpool(_import, visitor, await request.body(), name)


def _import(visitor: Visitor, content: bytes, name: str) -> list[dict[str, Any]]:
    store = visitor.store
    if is_zip(content):
        imported = import_archive(store, Archive(content, name), name)
    else:
        imported = [import_record(store, read_record(content), name, name)]
        pass_on(store, imported[0].id)
    return [{"game": it.name, "outcome": it.outcome, "added": it.added} for it in imported]


@router.get("/games/{game}/events", response_class=StreamingResponse, responses=_STREAM)
async def game_events(
    visitor: Anyone,
    request: Request,
    game: str,
    after: After = 0,
    last_event_id: LastEventId = None,
) -> Response:
    """Each event under its `seq` as id, and after each batch a `frames` message."""
    return await _stream(visitor, request, lambda: visitor.game(game), last_event_id or after)


@router.get("/tournaments/{tournament}/events", response_class=StreamingResponse, responses=_STREAM)
async def tournament_events(
    visitor: Anyone,
    request: Request,
    tournament: str,
    after: After = 0,
    last_event_id: LastEventId = None,
) -> Response:
    """Each event under its `seq` as id, and `changed` whenever it or a game at its tables does."""
    return await _stream(
        visitor, request, lambda: visitor.tournament(tournament), last_event_id or after
    )


async def _stream(
    visitor: Visitor,
    request: Request,
    find: Callable[[], tuple[Mark, Game | Tournament]],
    after: int,
) -> Response:
    mark, record = await run_in_threadpool(find)
    messages = request.app.state.hub.watch(visitor.link, mark, record, after)
    # The header asks a proxy such as nginx not to hold messages back.
    return StreamingResponse(
        messages, media_type="text/event-stream", headers={"x-accel-buffering": "no"}
    )
