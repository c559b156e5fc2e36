"""The service's pages. They hold no data: their scripts fetch it with the key of a link."""

import os
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from fastapi.responses import FileResponse, HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from inuit.base.refusal import Missing
from inuit.views.pages import page_html
from inuit.web import WEB

PAGES = ("organiser", "scribe", "play", "watch", "wall", "box", "study")

_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
_FOR_GOOD = "max-age=31536000, immutable"
_FOR_A_DAY = {"cache-control": "private, max-age=86400", "vary": "accept-language"}

router = APIRouter(include_in_schema=False)


class Files(StaticFiles):
    """Scripts and styles. Their types are not left to the system: Windows may call them text."""

    def __init__(self, directory: Path, *, may_keep: bool = False) -> None:
        super().__init__(directory=directory)
        self._headers = {"cache-control": _FOR_GOOD} if may_keep else {}

    def file_response(
        self, full_path: str | os.PathLike[str], *more: Any, **other: Any
    ) -> Response:
        """A file with its own type."""
        if (kind := _TYPES.get(Path(full_path).suffix)) is None:
            raise Missing("no-such-route")
        response = super().file_response(full_path, *more, **other)
        response.headers.update({"content-type": kind, **self._headers})
        return response


@router.get("/", response_class=HTMLResponse)
async def welcome() -> str:
    """Say that a link is needed."""
    return page_html("welcome")


@router.get("/scribe-worker.js")
async def scribe_worker() -> FileResponse:
    """A service worker reaches only the addresses beside its own."""
    return FileResponse(WEB / "scribe" / "worker.js", media_type=_TYPES[".js"])


@router.get("/{page}")
async def page(page: str) -> HTMLResponse:
    """The page for a role. A browser may keep the scribe's, to open it without the network."""
    if page not in PAGES:
        raise Missing("no-such-route")
    return HTMLResponse(page_html(page), headers=_FOR_A_DAY if page == "scribe" else None)
