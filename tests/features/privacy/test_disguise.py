import re
from pathlib import Path

import pytest

from inuit.features.privacy.disguise import in_colours
from inuit.game import corrections
from tests.stories import correct, sheet


def disguised(note, players):
    holes = " ".join(["a1", "i9", "a9", "i1"][: players.count(",") + 1])
    (game,), notices, _ = in_colours([sheet(f"start: {holes}", f"skip # {note}", players=players)])
    return game.turns[0].entry.notes, [it.code for it in notices]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Chloe beats Juergen and JURGEN", "Red beats Green and Green"),
        ("Anna asks Lena's friend, anna-lena", "Purple asks Purple's friend, Purple"),
        ("Will thinks of Chloés Idee", "Yellow thinks of Reds Idee"),
        ("Chloés bester Zug, Jürgens neue große Idee", "Reds bester Zug, Greens neue große Idee"),
        ("Chloés 2. Zug war Jürgens letzter.", "Reds 2. Zug war Greens letzter."),
        ("Will it freeze?", "… it freeze?"),
    ],
)
def test_each_spelling_of_a_name_becomes_its_colour(note, expected):
    assert disguised(note, "Chloé, Jürgen, Will, Anna-Lena") == ([expected], ["text-changed"])


def test_an_ordinary_word_stays_and_is_pointed_out():
    assert disguised("What will happen", "Ada, Ben, Will") == (["What will happen"], ["word-kept"])
    assert disguised("What will happen", "Ada, Ben") == (["What will happen"], [])


def test_a_name_that_two_players_share_is_given_to_neither():
    assert disguised("Ada beat Schulz", "Ada Meyer, Ada Schulz")[0] == ["… beat Green"]


def test_the_scribes_name_goes_too():
    game = sheet("scribe: Frau Kim", "start: a1 i9", "skip # Frau Kim lacht")
    assert in_colours([game]).games[0].turns[0].entry.notes == ["… lacht"]


def test_a_name_that_was_corrected_keeps_the_colour_of_its_player():
    game = sheet("start: a1 i9 a9", "skip # Adda, Eva and Ben", players="Adda, Ben, Eva")
    game = correct(game, corrections.replacing(game, "players: Ben, Ada, Gus", None), "x")
    assert in_colours([game]).games[0].turns[0].entry.notes == ["Green, … and Red"]


@pytest.mark.parametrize(
    "command", ["replay g.jsonl --html", "print worksheet g.jsonl --turn 1 -o"]
)
def test_a_command_says_what_it_changed(inuit, command):
    inuit.record("g.jsonl", "start: a1 i9", "hack 1 b2 # Chloe will win", players="Chloé, Will")
    said = inuit(f"{command} page.html --anonymous").stderr
    assert 'Changed "Chloe will win" to "Red will win".' in said
    assert 'Kept "will" in "Red will win"' in said


@pytest.mark.parametrize("game", ["t.jsonl", "cup-1-1", "branch.jsonl"])
def test_the_names_that_a_games_tournament_knows_go_too(inuit, game):
    Path("roster.txt").write_text("Ada Meyer\nBen Kaya", encoding="utf-8")
    inuit("tournament new cup --roster roster.txt")
    inuit("tournament seat cup")
    inuit.record("t.jsonl", "start: a1 i9", "skip # Meyer waves at Juergen Groß", "stop: time")
    inuit("tournament result cup --table 1 --game t.jsonl")
    inuit("tournament enter cup 'Jürgen Groß'")
    inuit("fork t.jsonl branch.jsonl --turn 1")
    said = inuit(f"replay {game} --anonymous --html page.html").stderr
    assert 'to "Red waves at …".' in said
    assert not re.search("Meyer|Juergen|Groß", Path("page.html").read_text(encoding="utf-8"))


def test_it_is_said_that_a_strangers_name_would_stay_but_only_where_a_text_is_kept(inuit):
    inuit.record("plain.jsonl", "start: a1 i9", "skip")
    inuit.record("noted.jsonl", "start: a1 i9", "skip # Grandma Rosalind watches")
    assert inuit("replay plain.jsonl --anonymous").stderr == ""
    assert "Read them before" in inuit("replay noted.jsonl --anonymous").stderr
    assert not Path("store").exists()


def test_a_file_without_notes_is_still_shown_if_the_store_cannot_be_asked(inuit):
    inuit.record("g.jsonl", "start: a1 i9")
    Path("broken.db").write_bytes(b"x" * 8192)
    shown = inuit("replay g.jsonl --anonymous --db broken.db")
    assert ("Red" in shown.stdout, shown.stderr) == (True, "")
