import pytest

from inuit.game import corrections
from inuit.views.disguise import in_colours
from tests.stories import correct, sheet


def disguised(note, players):
    holes = " ".join(["a1", "i9", "a9", "i1"][: players.count(",") + 1])
    (game,), notices = in_colours([sheet(f"start: {holes}", f"skip # {note}", players=players)])
    return game.turns[0].entry.notes, [it.code for it in notices]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("Chloe beats Juergen and JURGEN", "Red beats Green and Green"),
        ("Anna asks Lena's friend, anna-lena", "Purple asks Purple's friend, Purple"),
        ("Will thinks of Chloés Idee", "Yellow thinks of Reds Idee"),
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
