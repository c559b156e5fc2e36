"""Puts the service together."""

import asyncio
import contextlib
import gc
import os
import signal
import threading
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI
from starlette.staticfiles import StaticFiles

import inuit
from inuit.app.places import Places
from inuit.service import outgoing, shells
from inuit.service.errors import handle_errors
from inuit.service.gate import API, Gate
from inuit.service.live import Hub
from inuit.service.routes import games, links, organising, recording, records, tournaments
from inuit.service.shelf import Shelf
from inuit.views.pages import ASSETS

_health = APIRouter(tags=["service"])


@_health.get("/health")
async def health() -> dict[str, bool]:
    """The one route that needs no link."""
    return {"ok": True}


ROUTERS = [
    _health,
    *(it.router for it in (games, recording, records, tournaments, organising, links)),
]


def create_app(db: str | Path | None = None) -> FastAPI:
    """The service on a store. `INUIT_URL`, if set, is the address at which others reach it."""
    places = Places(db)
    shelf = Shelf(places.store)
    hub = Hub(shelf)

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        _end_streams_on_shutdown(hub)
        # A full collection stops every request, and would mostly walk through modules and routes.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        looking = asyncio.create_task(hub.run())
        yield
        hub.closing = True
        await looking
        places.close()

    # FastAPI's own pages of documentation load their scripts from the network, so they are off.
    app = FastAPI(
        title="inuit",
        version=inuit.__version__,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.shelf, app.state.hub, app.state.url = shelf, hub, os.environ.get("INUIT_URL")
    refused: dict[int | str, dict[str, Any]] = {
        "4XX": {"model": outgoing.Refused, "description": "Refused"}
    }
    for router in ROUTERS:
        app.include_router(router, prefix=API, responses=refused)
    app.mount("/static", StaticFiles(directory=shells.STATIC))
    app.mount("/assets", StaticFiles(directory=ASSETS))
    app.include_router(shells.router)
    app.add_middleware(Gate, store=places.store)
    handle_errors(app)
    return app


def _end_streams_on_shutdown(hub: Hub) -> None:
    """Uvicorn waits for responses to end before it shuts down, and a live stream never would."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in (signal.SIGINT, signal.SIGTERM):

        def handle(*arguments: Any, uvicorns: Any = signal.getsignal(number)) -> None:  # noqa: B008
            hub.closing = True
            uvicorns(*arguments)

        if callable(signal.getsignal(number)):
            signal.signal(number, handle)
