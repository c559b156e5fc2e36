"""What the service does for a scribe's page."""

from urllib.parse import urlencode

import pytest


@pytest.fixture
def scribe(organiser):
    organiser.post("games", name="g", sheet="players: Ada, Ben\nstart: a1 i9\nhack 2+1 b2 # fine")
    return organiser.link("scribe", game="g")


def draft(scribe, line, status=200, **more):
    return scribe.get(f"games/g/legal?{urlencode({'line': line, **more})}", status)


@pytest.mark.parametrize(
    ("line", "meant", "code"),
    [
        ("unseen", {"turn": 1, "seat": 0}, "turn-taken"),
        ("unseen", {"turn": 3, "seat": 0}, "turn-missing"),
        ("unseen ! it stands", {"turn": 2, "seat": 0}, "turn-of-another"),
        ("stop: time", {"turn": 1}, "turn-taken"),
        ("start: a1 e5", {"turn": 0}, "start-taken"),
    ],
)
def test_a_line_never_becomes_another_turn_or_another_childs(scribe, line, meant, code):
    before = scribe.get("games/g")
    assert scribe.write("games/g", "turns", 422, line=line, **meant)["code"] == code
    assert scribe.get("games/g") == before


def test_a_walk_is_lit_step_by_step(scribe):
    first, second, third = (
        draft(scribe, f"move 2+1 {walk}") for walk in ("h9", "h9-g9", "h9-g9-f9")
    )
    assert (first["steps"], first["owed"]) == (["g8", "h8", "i8", "g9", "i9"], None)
    assert (second["broken"], second["owed"]) == (
        None,
        "The walk has 2 steps, but must use all 3 dots.",
    )
    assert (third["steps"], third["broken"], third["owed"]) == ([], None, None)
    assert draft(scribe, "move 2+1 f9")["steps"] == []
    assert "f9" in draft(scribe, "move 2+1 i9")["steps"]
    assert "f9 is not next to h9" in draft(scribe, "move 2+1 h9-f9")["broken"]
    assert "must use all" in draft(scribe, "move 3+drop h9-g9 melt a9")["broken"]


def test_a_draft_is_judged_in_the_place_of_an_earlier_turn_or_of_the_start(scribe):
    assert draft(scribe, "hack 2+1", turn=1)["actions"] == {"hack": ["b1", "a2", "b2"]}
    assert "b1" not in draft(scribe, "start: a1", turn=0)["actions"]["place"]
    assert draft(scribe, "hack 2+1", 422, turn=3)["code"] == "no-such-turn"


def test_a_drafts_faults_name_players_and_not_seats(scribe):
    assert draft(scribe, "move 6+6 a1", 422)["problem"] == "Ada already stands on a1."
    assert draft(scribe, "hack 1 e5")["broken"] == "e5 is not next to Ben, who stands on i9."


def test_a_refusal_gives_its_problem_without_notation_and_says_if_a_ruling_helps(scribe):
    far, twice = (
        scribe.write("games/g", "turns", 422, line=f"hack 1 {hole}") for hole in ("e5", "b2")
    )
    assert '"! reason"' in far["message"]
    assert (far["problem"], far["may_stand"]) == ("e5 is not next to Ben, who stands on i9.", True)
    assert (twice["problem"], twice["may_stand"]) == ("b2 is open already.", False)


def test_a_correction_can_be_tried_without_storing_it(scribe):
    before, change = scribe.get("games/g"), {"turn": 1, "reason": "x", "dry_run": True}
    assert scribe.write("games/g", "corrections", line="hack 2+1 b1", **change)["open"] == ["b1"]
    scribe.write("games/g", "corrections", 422, line="hack 2+1 e5", **change)
    assert scribe.get("games/g") == before


def test_entries_give_each_line_in_parts_and_who_is_next(organiser):
    lines = "start: a1 i9 a9\nchoose 2+_ hack b2 fish b2=1b\nleave: Ben\nstop: x\nresult: 1b 0s 1s"
    organiser.post("games", name="h", sheet=f"players: Ada, Ben, Cem\n{lines}")
    record = organiser.get("games/h/entries")
    assert [(it["due"], it["order"]) for it in record["entries"][:3]] == [
        (1, [0, 1, 2]),
        (2, [1, 2, 0]),
        (2, [2, 0]),
    ]
    turn = record["entries"][1]["line"]
    assert (turn["white"], turn["blue"], turn["actions"][1]) == (
        {"picture": "choose", "dots": 2},
        {"picture": None, "dots": None},
        {"verb": "fish", "holes": ["b2"], "catch": [1, 0]},
    )
    assert record["disputed"] == [2]
