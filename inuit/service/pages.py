"""The service's pages. They hold no data: their scripts fetch it with the key of a link."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from fastapi import APIRouter
from fastapi.responses import FileResponse, HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from inuit.refusal import Missing
from inuit.views.lesson import page_words
from inuit.views.modules import files_version, modules, phrases
from inuit.views.pages import TEMPLATES, environment, filled
from inuit.web import WEB

STATIC = Path(__file__).with_name("static")
PAGES = ("organiser", "scribe", "play", "watch", "wall", "box")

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


@cache
def _environment() -> jinja2.Environment:
    folders = [Path(__file__).with_name("templates"), WEB / "templates", TEMPLATES]
    return environment().overlay(loader=jinja2.FileSystemLoader(folders))


def render_page(name: str, /, **values: Any) -> str:
    """One of the service's own templates, filled."""
    shared = {"web": f"web/{files_version()}", "modules": modules, "phrases": phrases}
    return filled(_environment().get_template(name), shared | values)


@router.get("/", response_class=HTMLResponse)
async def welcome() -> str:
    """Say that a link is needed."""
    return render_page("welcome.html", script_words={})


@router.get("/scribe-worker.js")
async def scribe_worker() -> FileResponse:
    """A service worker reaches only the addresses beside its own."""
    return FileResponse(WEB / "scribe" / "worker.js", media_type=_TYPES[".js"])


@router.get("/{page}")
async def page(page: str) -> HTMLResponse:
    """The page for a role. A browser may keep the scribe's, to open it without the network."""
    if page not in PAGES:
        raise Missing("no-such-route")
    html = render_page(f"{page}.html", script_words=page_words())
    return HTMLResponse(html, headers=_FOR_A_DAY if page == "scribe" else None)
