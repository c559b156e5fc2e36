"""The rulesets that have a name, and a box that is being entered."""

from pydantic import Field

from inuit.base.refusal import Notice
from inuit.features.rulesets.box import BoxDice, CheckedBox
from inuit.features.rulesets.kept import Known
from inuit.rules.rulesets.writer import write_rules
from inuit.views.refusals import sentence
from inuit.views.typed import TypedView


class KnownRulesetView(TypedView):
    """A ruleset that `rules` can name."""

    name: str
    kept: bool = Field(description="Else it is built in.")
    default: bool
    measured: bool = Field(description="Whether there is ice paper for it.")


class RemarkView(TypedView):
    """Something to look at in a box."""

    code: str
    message: str
    holes: list[str]


class CheckedBoxView(TypedView):
    """What a box comes to."""

    names: list[str] = Field(description="One for each hole, in their order.")
    links: list[tuple[int, int]] = Field(description="The pairs of neighbours, by their ids.")
    dice: BoxDice
    warnings: list[RemarkView]
    problems: list[RemarkView] = Field(description="What keeps it from being a ruleset.")
    toml: str | None
    kept: KnownRulesetView | None = Field(description="If the store keeps just these rules.")


def known_view(known: Known) -> KnownRulesetView:
    """One row of the list of rulesets."""
    rules, kept, default = known
    return KnownRulesetView(name=rules.name, kept=kept, default=default, measured=bool(rules.paper))


def checked_box_view(checked: CheckedBox, kept: Known | None) -> CheckedBoxView:
    """A box's names, neighbours and faults, and its file if it is complete."""
    return CheckedBoxView(
        names=checked.names,
        links=checked.links,
        dice=checked.dice,
        warnings=[_remark_view(it) for it in checked.warnings],
        problems=[_remark_view(it) for it in checked.problems],
        toml=write_rules(checked.rules) if checked.rules else None,
        kept=kept and known_view(kept),
    )


def _remark_view(remark: Notice) -> RemarkView:
    return RemarkView(
        code=remark.code, message=sentence(remark), holes=remark.values.get("these", [])
    )
