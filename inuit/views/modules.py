"""The pages' ES modules: which of them a page loads, what they say, and how a file holds them."""

import ast
import hashlib
import posixpath
import re
from functools import cache

from markupsafe import Markup

from inuit.base.language import template
from inuit.web import WEB

_IMPORT = re.compile(r'^import [^;]*?"([^"]+)";\n', re.MULTILINE)
_PHRASE = re.compile(r"""\b_\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")
_ALARM = "shared/alarm.js"
_HOST = "shared/host.js"
"""The module that says where the pages run. A `host` argument names one to load in its place."""


@cache
def files_version() -> str:
    """A digest of every module and style sheet, under which a browser may keep them for good."""
    paths = sorted(path for path in WEB.rglob("*") if path.suffix in (".js", ".css"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()[:12]


@cache
def modules(folder: str | None, host: str = _HOST) -> list[str]:
    """The modules that the page in that folder loads; with None, those that every page loads."""
    return _with_imports(_ALARM, *([f"{folder}/main.js"] if folder else []), host=host)


def phrases(folder: str | None, host: str = _HOST) -> dict[str, str]:
    """The translation of each phrase in those modules, where it differs."""
    return {
        phrase: template(phrase)
        for phrase in phrases_in(folder, host)
        if template(phrase) != phrase
    }


@cache
def phrases_in(folder: str | None, host: str = _HOST) -> list[str]:
    """The first argument of each call of `_` in those modules."""
    return [
        ast.literal_eval(literal)
        for name in modules(folder, host)
        for literal in _PHRASE.findall(source_of(name))
    ]


@cache
def as_one_script(name: str) -> Markup:
    """A module with all that it imports, for a page that is a single file."""
    sources = (_IMPORT.sub("", source_of(module)) for module in _with_imports(name))
    return Markup(re.sub("^export ", "", "".join(sources), flags=re.MULTILINE))


def imports_of(name: str, host: str) -> dict[str, str]:
    """The modules that `name` imports, keyed by the path in its import statement."""
    paths = _IMPORT.findall(source_of(name))
    found = {
        path: posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) for path in paths
    }
    return {path: host if module == _HOST else module for path, module in found.items()}


def _with_imports(*names: str, host: str = _HOST) -> list[str]:
    """These modules and all that they import, each after its own imports."""
    seen: set[str] = set()
    ordered: list[str] = []

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for imported in imports_of(name, host).values():
                visit(imported)
            ordered.append(name)

    for name in names:
        visit(name)
    return ordered


def source_of(name: str) -> str:
    """The text of a module or a style sheet."""
    return (WEB / name).read_text(encoding="utf-8")
