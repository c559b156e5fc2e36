"""The service's own pages, with all that they load, as data for the portable file's loader."""

import graphlib
import re
from functools import partial
from typing import TypedDict

from inuit.base.language import LANGUAGES, speaking
from inuit.views.modules import imports_of, modules, phrases, source_of
from inuit.views.pages import render

PAGES = ("study", "box", "scribe", "play")
_HOST = "portable/host.js"
_STYLE_SHEET = re.compile(r'href="web/(styles/[\w-]+\.css)"')


class PortablePages(TypedDict):
    """web/portable/loader.js has the same type."""

    pages: dict[str, dict[str, str]]
    modules: dict[str, str]
    styles: dict[str, str]
    worker: str


def site() -> PortablePages:
    """Each page in each language. A module comes after those that it imports."""
    pages, own_phrases = {}, partial(phrases, host=_HOST)
    for language in LANGUAGES:
        with speaking(language):
            pages[language] = {
                page: render(f"{page}.html", web="web", phrases=own_phrases) for page in PAGES
            }
    styles = {style for html in pages["en"].values() for style in _STYLE_SHEET.findall(html)}
    graph = {
        module: imports_of(module, _HOST).values()
        for page in PAGES
        for module in modules(page, _HOST)
    }
    ordered = graphlib.TopologicalSorter(graph).static_order()  # This refuses a cycle.
    return PortablePages(
        pages=pages,
        modules={name: _with_whole_names(name) for name in ordered},
        styles={name: source_of(name) for name in sorted(styles)},
        worker=source_of("portable/worker.js"),
    )


def _with_whole_names(name: str) -> str:
    """A module that imports from `web:NAME`, for the loader to put an address there."""
    source = source_of(name)
    for path, imported in imports_of(name, _HOST).items():
        source = source.replace(f'"{path}";', f'"web:{imported}";')
    return source
