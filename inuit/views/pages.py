"""Fills the templates of pictures, pages and printouts. All that goes into them is escaped."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from inuit.app.features import FOLDER
from inuit.base import language
from inuit.base.budget import checkpoint
from inuit.game.findings import short_head
from inuit.rules.position import OFF_BOARD, Position
from inuit.views import narration, words
from inuit.views.floes import shapes_of
from inuit.views.labels import short_labels, squeezed_width
from inuit.views.modules import as_one_script, files_version, modules, phrases
from inuit.web import WEB

ASSETS = Path(__file__).with_name("assets")
TEMPLATES = Path(__file__).with_name("templates")


@cache
def environment() -> jinja2.Environment:
    """The templates, with what every one of them may call."""
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader([TEMPLATES, WEB / "templates", *FOLDER.glob("*/templates")]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals.update(
        _=language._,
        language=language.current.get,
        language_names=language.language_names,
        words=words,
        short_head=short_head,
        narration=narration,
        shapes_of=shapes_of,
        hole_states=hole_states,
        asset=asset,
        as_one_script=as_one_script,
        modules=modules,
        phrases=phrases,
        short_labels=short_labels,
        squeezed_width=squeezed_width,
        allow=allow,
        OFF_BOARD=OFF_BOARD,
    )
    made.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return made


def render(template: str, /, **values: Any) -> str:
    """A template, filled within the budget: a board can have very many holes and bridges."""
    pieces = []
    for piece in environment().get_template(template).generate(values):
        checkpoint()
        pieces.append(piece)
    return "".join(pieces)


def page_html(page: str) -> str:
    """One of the pages. It holds no data: its modules fetch that."""
    return render(f"{page}.html", web=f"web/{files_version()}")


def asset(*names: str) -> Markup:
    """Our own style sheets or scripts, to go inside a page. A name with a folder is in web/."""
    paths = (WEB / name if "/" in name else ASSETS / name for name in names)
    return Markup("".join(path.read_text(encoding="utf-8") for path in paths))


def allow(content: str) -> str:
    """What a content security policy must list for this inline style sheet or script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"


def hole_states(position: Position) -> str:
    """A letter for each hole: `o` for open, `f` for frozen and `c` for closed."""
    holes = range(len(position.board.names))
    return "".join(
        "o" if position.open >> h & 1 else "f" if position.frozen >> h & 1 else "c" for h in holes
    )


def position_svg(position: Position, names: Sequence[str]) -> str:
    """A picture of a position with its scores, which needs no style sheet."""
    return render("position.svg", position=position, names=names)
