"""The service's pages. They hold no data: their scripts fetch it with the key of a link."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from inuit.refusal import Missing
from inuit.rules.events import Tub
from inuit.views.language import template
from inuit.views.lesson import page_words
from inuit.views.pages import TEMPLATES, environment
from inuit.views.tournament import PRESENCE

STATIC = Path(__file__).with_name("static")
PAGES = ("organiser", "scribe", "play", "watch", "wall")

router = APIRouter(include_in_schema=False)


@cache
def _environment() -> jinja2.Environment:
    return environment().overlay(
        loader=jinja2.FileSystemLoader([Path(__file__).with_name("templates"), TEMPLATES])
    )


def render_shell(name: str, /, **values: Any) -> str:
    """One of the service's own templates, filled."""
    return _environment().get_template(name).render(values)


@router.get("/", response_class=HTMLResponse)
async def welcome() -> str:
    """Say that a link is needed."""
    return render_shell("welcome.html", script_words={})


@router.get("/{page}", response_class=HTMLResponse)
async def page(page: str) -> str:
    """The page for a role."""
    if page not in PAGES:
        raise Missing("no-such-route")
    return render_shell(f"{page}.html", script_words=page_words() | _script_words(), tub=Tub)


def _script_words() -> dict[str, str]:
    """What the pages' scripts say by themselves."""
    return {key: template(text) for key, text in PRESENCE.items()} | {
        "offline": template("No connection. Trying again..."),
        "saved": template("All saved"),
        "unsaved": template("Not saved yet: {n}"),
        "waiting": template("Waiting for the next round."),
        "table": template("Table {table}"),
        "head": template("Head: {head}"),
        "dots": template("Dots left: {n}"),
        "place": template("Start"),
        "move": template("Walk"),
        "hack": template("Hack"),
        "fish": template("Fish"),
        "choose": template("Choose"),
        "melt": template("Melt"),
        "refreeze": template("Refreeze"),
        "freeze": template("Freeze"),
        "thaw": template("Thaw"),
        "drop": template("a drop"),
        "crystal": template("a crystal"),
        "slip": template("slip"),
        "record": template("record"),
        "disputed": template("Slip and record disagree."),
        "no-result": template("no result yet"),
        "save": template("Save"),
        "correct": template("Correct"),
        "reason": template("Reason"),
        "scribe": template("Scribe"),
        "seat": template("Player"),
        "watcher": template("Watcher"),
        "organiser": template("Organiser"),
        "revoke": template("Revoke"),
        "export": template("Export"),
        "round": template("Round {round}"),
        "entrants": template("Entrants: {n}."),
        "any-table": template("Table"),
        "go-on": template("Go on"),
        "one-screen": template("Everyone on one screen"),
        "pin": template("Always at table"),
        "audit-ok": template("The audit found no fault."),
        "no-move": template("No rank moves."),
    }
