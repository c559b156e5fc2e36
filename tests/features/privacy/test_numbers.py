"""An entrant's number means nothing without its day."""

import shutil
from pathlib import Path

import pytest

from tests.features.privacy.days import names_in
from tests.leagues import open_day, record_round


@pytest.fixture
def swapped(inuit):
    """Two Mias of one class, who have each other's numbers on the second day."""
    for name in ("d1", "d2"):
        open_day(inuit, name, "Mia Kern,3a", "Mia Kern,3a", "Ben Roth,3a")
    inuit("tournament match d2 1 d1 2")
    inuit("tournament match d2 2 d1 1")


def test_a_number_that_two_children_have_on_the_named_days_is_refused(inuit, swapped):
    said = inuit("erase 2 d1 d2 --yes", status=2).stderr
    assert "entrant 2 of d1" in said
    assert "entrant 2 of d2" in said
    assert "--also" not in said
    inuit("erase 2 d1 --yes")
    inuit("erase 2 d1 d2 --yes", status=2)
    assert names_in(inuit, "d2") == ["Entrant 1", "Mia Kern", "Ben Roth"]


def test_a_number_that_one_child_has_on_all_named_days_is_hers(inuit, swapped):
    inuit("erase 3 d1 d2 --yes")
    assert names_in(inuit, "d2") == ["Mia Kern", "Mia Kern", "Entrant 3"]


def test_the_numbers_to_choose_from_come_with_their_day(inuit, swapped):
    said = inuit("erase 'Mia Kern' --yes", status=2).stderr
    assert "Mia Kern (3a), entrant 1 of d1 or Mia Kern (3a), entrant 2 of d1" in said


def test_the_namesake_who_stays_is_not_called_as_she_is_who_goes(inuit, swapped):
    done = inuit.json("erase 'Mia Kern (2)' d2 --yes")
    assert done["spared"] == ["Mia Kern (3a), entrant 2 of d1"]
    assert names_in(inuit, "d1") == ["Entrant 1", "Mia Kern", "Ben Roth"]


def test_the_advice_for_namesakes_in_an_unpacked_archive_reaches_its_games(inuit):
    open_day(inuit, "d1", "Mia Kern,3a", "Mia Kern,3a", "Ben Roth,3a")
    record_round(inuit, "d1")
    inuit("export d1 -o d1.zip")
    shutil.unpack_archive("d1.zip", "out")
    Path("out/games/._1-1.jsonl").write_bytes(b"\0\5\26\7")
    said = inuit("erase 'Mia Kern' out --yes", status=2).stderr
    assert f"inuit erase NUMBER {Path('out/tournament.jsonl')}" in said
    inuit("erase 2 out/tournament.jsonl --yes")
    game = Path("out/games/1-1.jsonl").read_text()
    assert ("Mia Kern (1)" in game, "Mia Kern (2)" in game) == (True, False)
    assert inuit.json("audit out/tournament.jsonl")["ok"]
