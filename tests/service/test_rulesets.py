"""Kept rulesets and the editor's routes."""

from pathlib import Path

from inuit.rules.rulesets.writer import write_rules
from tests.serving import roster_of
from tools.generators import boards

BOX = boards.box_with(boards.lattice(4, 2, 40)).model_dump(mode="json")
TOML = write_rules(boards.rules_with(boards.lattice(4, 2, 40)))


def test_a_checked_box_is_kept_and_becomes_the_default_of_every_route(organiser, inuit):
    checked = organiser.post("rulesets/checks", **BOX)
    assert (checked["names"][:5], checked["toml"]) == (["a1", "b1", "c1", "d1", "a2"], TOML)
    known = organiser.post("rulesets", rules_toml=TOML, default=True)
    assert [(it["name"], it["kept"], it["default"], it["measured"]) for it in known] == [
        ("kayanak-1998", False, False, False),
        ("beginner", False, False, False),
        ("our-box", True, True, True),
    ]
    organiser.post("games", name="g", sheet="players: Ada, Ben")
    organiser.post("plays", name="p", seats=[{"name": "Ada"}, {"bot": "random"}])
    organiser.post("tournaments", name="cup", roster=roster_of("Ada\nBen"))
    assert [len(organiser.get(f"games/{it}/entries")["holes"]) for it in "gp"] == [8, 8]
    assert inuit.json("tournament settings cup")["rules"] == "our-box"
    assert ">d2</text>" in organiser.post("rulesets/ice-paper")


def test_another_ruleset_of_the_same_name_replaces_only_when_told_to(organiser):
    changed = TOML.replace("thaw = false", "thaw = true")
    for _ in range(2):
        organiser.post("rulesets", rules_toml=TOML)
    assert organiser.post("rulesets", 409, rules_toml=changed)["code"] == "kept-already"
    assert organiser.post("rulesets/box", rules="our-box")["play"] == "kayanak-1998"
    organiser.post("rulesets", rules_toml=changed, replace=True)
    assert organiser.post("rulesets/box", rules="our-box")["play"]["weather"]["thaw"]
    assert len(organiser.post("rulesets/removals", rules="Our Box")) == 2


def test_a_name_is_never_a_file_of_the_services(organiser):
    Path("box.toml").write_text(TOML)
    for rules in ("box.toml", "box", "a\0b"):
        assert organiser.post("rulesets/box", 404, rules=rules)["code"] == "no-such-rules"
        assert organiser.post("rulesets/removals", 404, rules=rules)["code"] == "not-kept"
