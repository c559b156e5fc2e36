"""The types that the pages import from `python.js`, made from the models of the same names."""

import json
import re
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from inuit.app.routes import routes_of
from inuit.views.typed import TypedView
from inuit.web import WEB

PATH = WEB / "shared" / "python.d.ts"
_IMPORT = re.compile(r'@import \{([^}]+)\} from "[./a-z]*/python\.js"')
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def declarations() -> str:
    """The text of `PATH`: each model that a page names, and each that those hold."""
    routes_of()  # This imports every view.
    sources = (path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
    lists = (names for source in sources for names in _IMPORT.findall(source))
    waiting = [_model_called(name.strip()) for names in lists for name in names.split(",")]
    written: dict[str, str] = {}
    while waiting:
        if (model := waiting.pop()).__name__ not in written:
            written[model.__name__] = _interface(model, waiting)
    heading = "// Made from the Python models of these names by `make generated`.\n"
    return "\n".join([heading, *(written[name] for name in sorted(written))])


def _model_called(name: str) -> type[BaseModel]:
    found = {model for model in _descendants(BaseModel) if model.__name__ == name}
    own = [model for model in found if model.__module__.startswith("inuit.")]
    if len(own) != 1:
        raise LookupError(f"A page imports {name}, and Python has {len(own)} models of that name.")
    return own[0]


def _descendants(model: type[BaseModel]) -> Iterator[type[BaseModel]]:
    for child in model.__subclasses__():
        yield child
        yield from _descendants(child)


def _interface(model: type[BaseModel], needed: list[type[BaseModel]]) -> str:
    """A view's key with a default may be missing, as a saved lesson leaves those out."""
    model.model_rebuild()
    parent = next((base for base in model.__bases__ if getattr(base, "model_fields", {})), None)
    extends = f" extends {_type(parent, needed)}" if parent else ""
    lines = [f"export interface {model.__name__}{extends} {{"]
    for name, field in model.model_fields.items():
        if name in model.__annotations__:
            mark = "?" if issubclass(model, TypedView) and not field.is_required() else ""
            remark = f" // {field.description}" if field.description else ""
            key = field.serialization_alias or name
            lines.append(f"  {key}{mark}: {_type(field.annotation, needed)};{remark}")
    return "\n".join([*lines, "}\n"])


def _type(hint: Any, needed: list[type[BaseModel]]) -> str:
    """A Python type as TypeScript has its JSON. The models in it are added to `needed`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin is Annotated:
        return _type(arguments[0], needed)
    parts = [_type(argument, needed) for argument in arguments if argument is not ...]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin is list or ... in arguments:
        return f"({parts[0]})[]" if " | " in parts[0] else f"{parts[0]}[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is dict:
        return f"Record<string, {parts[1]}>"
    if hint in _PLAIN:
        return _PLAIN[hint]
    if not issubclass(hint, BaseModel):
        raise TypeError(f"No page can be told what {hint} is.")
    needed.append(hint)
    return str(hint.__name__)
