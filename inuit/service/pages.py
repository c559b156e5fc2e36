"""The service's pages. They hold no data: their scripts fetch it with the key of a link."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from inuit.refusal import Missing
from inuit.rules.events import Tub
from inuit.views.lesson import page_words
from inuit.views.pages import TEMPLATES, environment, filled
from inuit.views.script_words import script_words

STATIC = Path(__file__).with_name("static")
PAGES = ("organiser", "scribe", "play", "watch", "wall")

_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}

router = APIRouter(include_in_schema=False)


class Files(StaticFiles):
    """Scripts and styles. Their types are not left to the system: Windows may call them text."""

    def file_response(
        self, full_path: str | os.PathLike[str], *more: Any, **other: Any
    ) -> Response:
        """A file with its own type."""
        response = super().file_response(full_path, *more, **other)
        if kind := _TYPES.get(Path(full_path).suffix):
            response.headers["content-type"] = kind
        return response


@cache
def _environment() -> jinja2.Environment:
    return environment().overlay(
        loader=jinja2.FileSystemLoader([Path(__file__).with_name("templates"), TEMPLATES])
    )


def render_page(name: str, /, **values: Any) -> str:
    """One of the service's own templates, filled."""
    return filled(_environment().get_template(name), values)


@router.get("/", response_class=HTMLResponse)
async def welcome() -> str:
    """Say that a link is needed."""
    return render_page("welcome.html", script_words={})


@router.get("/{page}", response_class=HTMLResponse)
async def page(page: str) -> str:
    """The page for a role."""
    if page not in PAGES:
        raise Missing("no-such-route")
    return render_page(f"{page}.html", script_words=page_words() | script_words(), tub=Tub)
