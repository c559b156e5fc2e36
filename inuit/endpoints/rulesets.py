"""Keeping rulesets, entering a box, and its ice paper."""

from inuit.app import rulesets
from inuit.endpoints.incoming import ForgettingBody, IcePaperBody, KeepingBody, Ruled
from inuit.endpoints.routes import Routes
from inuit.endpoints.visitor import Visitor
from inuit.rules.rulesets.box import Box, box_of, check_box
from inuit.views.ice_paper import ice_paper_html
from inuit.views.outgoing.rulesets import (
    CheckedBoxView,
    KnownRulesetView,
    checked_box_view,
    known_view,
)

routes = Routes("rulesets")


@routes.get("/rulesets")
def list_rulesets(visitor: Visitor) -> list[KnownRulesetView]:
    """The built-in rulesets, and those that the store keeps."""
    return [known_view(it) for it in rulesets.known(visitor.repository.locator)]


@routes.post("/rulesets")
def keep(visitor: Visitor, body: KeepingBody) -> list[KnownRulesetView]:
    """Keep a ruleset under its name, or make one the default. No game changes."""
    rules = body.ruleset(visitor.finder)
    rulesets.keep(visitor.repository.locator, rules, default=body.default, replace=body.replace)
    return list_rulesets(visitor)


@routes.post("/rulesets/removals")
def forget(visitor: Visitor, body: ForgettingBody) -> list[KnownRulesetView]:
    """Take a kept ruleset out of the store. No game changes."""
    rulesets.forget(visitor.repository.locator, body.rules)
    return list_rulesets(visitor)


@routes.post("/rulesets/box")
def open_box(visitor: Visitor, body: Ruled) -> Box:
    """A ruleset in the form in which the editor changes it. Nothing is stored."""
    return box_of(body.ruleset(visitor.finder))


@routes.post("/rulesets/checks")
def check(visitor: Visitor, body: Box) -> CheckedBoxView:
    """The names, neighbours and faults of a box, and its TOML. Nothing is stored."""
    checked = check_box(body)
    kept = rulesets.kept_as(visitor.repository.locator, checked.rules) if checked.rules else None
    return checked_box_view(checked, kept)


@routes.post("/rulesets/ice-paper")
def ice_paper(visitor: Visitor, body: IcePaperBody) -> str:
    """A page to print: the sheet that a game is played through, with the names of the holes."""
    return ice_paper_html(body.ruleset(visitor.finder), (body.right, body.down))
