"""The pages' ES modules: which of them a page loads, what they say, and how a file holds them."""

import ast
import hashlib
import re
from functools import cache

from markupsafe import Markup

from inuit.views.language import template
from inuit.web import WEB

_IMPORT = re.compile(r'^import [^;]*?"([^"]+)";\n', re.MULTILINE)
_PHRASE = re.compile(r"""\b_\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")
_ALWAYS = ("shared/alarm.js", "shared/page.js")


@cache
def files_version() -> str:
    """A digest of every module and style sheet, under which a browser may keep them for good."""
    paths = sorted(path for path in WEB.rglob("*") if path.suffix in (".js", ".css"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()[:12]


@cache
def modules(folder: str | None) -> list[str]:
    """All that the page with its `main.js` in that folder loads; with None, what all pages do."""
    return _with_imports(*_ALWAYS, *([f"{folder}/main.js"] if folder else []))


def phrases(folder: str | None) -> dict[str, str]:
    """The translation of each phrase in those modules, where it differs."""
    return {it: template(it) for it in phrases_in(folder) if template(it) != it}


@cache
def phrases_in(folder: str | None) -> list[str]:
    """The first argument of each call of `_` in those modules."""
    return [
        ast.literal_eval(it) for name in modules(folder) for it in _PHRASE.findall(_source(name))
    ]


@cache
def as_one_script(name: str) -> Markup:
    """A module with all that it imports, for a page that is a single file."""
    sources = (_IMPORT.sub("", _source(it)) for it in _with_imports(name))
    return Markup(re.sub("^export ", "", "".join(sources), flags=re.MULTILINE))


def _with_imports(*names: str) -> list[str]:
    """These modules and all that they import, each after its own imports."""
    seen: set[str] = set()
    ordered: list[str] = []

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for path in _IMPORT.findall(_source(name)):
                visit(((WEB / name).parent / path).resolve().relative_to(WEB.resolve()).as_posix())
            ordered.append(name)

    for name in names:
        visit(name)
    return ordered


def _source(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")
