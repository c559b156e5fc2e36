"""inuit itself gives the worked examples of events/vectors.json. test_format.py checks the spec."""

import json

import pytest

from inuit.game.dice.chance import Sea, commitment_to, drawing_from, new_secret, roll_dice, roll_of
from inuit.log.chain import hash_of, hashed_form
from inuit.log.reading import read_record
from tests.stories import ROOT, sheet

VECTORS = json.loads((ROOT / "events" / "vectors.json").read_bytes())
DICE = VECTORS["dice"]
DRAW = drawing_from(DICE["secret"])


@pytest.mark.parametrize("step", VECTORS["chain"], ids=lambda it: it["event"]["type"])
def test_the_canonical_form_and_the_hash(step):
    form = hashed_form(step["event"])
    assert (form.decode(), hash_of(step["previous"], form)) == (step["canonical"], step["hash"])


def test_the_reader_accepts_the_chain():
    events = [step["event"] | {"hash": step["hash"]} for step in VECTORS["chain"]]
    assert read_record("\n".join(map(json.dumps, events)).encode()).sound("") == events


def test_the_secret_of_a_seed_and_its_commitment():
    assert new_secret(DICE["seed"]) == DICE["secret"]
    assert commitment_to(DICE["secret"]) == DICE["digest"]


def test_the_draws():
    assert [DRAW(it["label"], it["n"]) for it in DICE["draws"]] == [
        it["result"] for it in DICE["draws"]
    ]


@pytest.mark.parametrize(("turn", "faces"), list(enumerate(DICE["rolls"])))
def test_the_rolls(turn, faces):
    position = sheet("start: a1 i9", *["skip"] * turn).position
    assert roll_dice(DRAW, position) == roll_of(position.seat, *faces.split("+"))


def test_the_sea():
    position = sheet("start: a1 i9").position
    sea, dealt = Sea.deal(DRAW, position), {}
    for hole, name in enumerate(position.board.names):
        while any((catch := sea.dip(hole)).tub):
            dealt.setdefault(name, []).append(f"{catch.big}b{catch.small}s")
    assert {name: " ".join(catches) for name, catches in dealt.items()} == DICE["sea"]
