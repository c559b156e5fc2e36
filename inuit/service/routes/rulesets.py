"""Keeping rulesets, entering a box, and its ice paper."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from inuit.app import rulesets
from inuit.rules.rulesets.box import Box, box_of, check_box
from inuit.service.access import Organiser
from inuit.service.incoming import ForgettingBody, IcePaperBody, KeepingBody, Ruled
from inuit.views.ice_paper import ice_paper_html
from inuit.views.outgoing.rulesets import (
    CheckedBoxView,
    KnownRulesetView,
    checked_box_view,
    known_view,
)

router = APIRouter(tags=["rulesets"])


@router.get("/rulesets")
def list_rulesets(visitor: Organiser) -> list[KnownRulesetView]:
    """The built-in rulesets, and those that the store keeps."""
    return [known_view(it) for it in rulesets.known(visitor.repository.locator)]


@router.post("/rulesets")
def keep(visitor: Organiser, body: KeepingBody) -> list[KnownRulesetView]:
    """Keep a ruleset under its name, or make one the default. No game changes."""
    rules = body.ruleset(visitor.finder)
    rulesets.keep(visitor.repository.locator, rules, default=body.default, replace=body.replace)
    return list_rulesets(visitor)


@router.post("/rulesets/removals")
def forget(visitor: Organiser, body: ForgettingBody) -> list[KnownRulesetView]:
    """Take a kept ruleset out of the store. No game changes."""
    rulesets.forget(visitor.repository.locator, body.rules)
    return list_rulesets(visitor)


@router.post("/rulesets/box")
def open_box(visitor: Organiser, body: Ruled) -> Box:
    """A ruleset in the form in which the editor changes it. Nothing is stored."""
    return box_of(body.ruleset(visitor.finder))


@router.post("/rulesets/checks")
def check(visitor: Organiser, body: Box) -> CheckedBoxView:
    """The names, neighbours and faults of a box, and its TOML. Nothing is stored."""
    checked = check_box(body)
    kept = rulesets.kept_as(visitor.repository.locator, checked.rules) if checked.rules else None
    return checked_box_view(checked, kept)


@router.post("/rulesets/ice-paper", response_class=HTMLResponse)
def ice_paper(visitor: Organiser, body: IcePaperBody) -> str:
    """A page to print: the sheet that a game is played through, with the names of the holes."""
    return ice_paper_html(body.ruleset(visitor.finder), (body.right, body.down))
