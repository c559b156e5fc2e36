from pathlib import Path
from xml.etree import ElementTree

import pytest

from inuit.app.lessons import LESSONS
from inuit.rules.rulesets.reader import parse_rules
from inuit.views.lesson import lesson_html
from tests.stories import random_game

HOSTILE = "</script><img src=x>"
SVG = "{http://www.w3.org/2000/svg}"


def test_a_picture_is_valid_svg_in_which_names_stay_text(inuit):
    inuit.record("g.jsonl", "start: a1 i9", "hack 1 b1", "skip", players=f"{HOSTILE}, Ben")
    inuit("replay g.jsonl --svg p.svg --turn 1")
    picture = ElementTree.parse("p.svg")
    assert not picture.findall(f".//{SVG}img")
    assert [it.get("data-name") for it in picture.findall(f".//{SVG}g[@class='hole o']")] == ["b1"]
    assert any(it.text.startswith("</script>") for it in picture.findall(f".//{SVG}text"))


def test_a_hundred_turns_of_four_players_take_less_than_500_kb():
    game = random_game(
        5, parse_rules('extends = "kayanak-1998"\n[end]\nfish = 99\nall_floes = false')
    )
    assert len(game.names) == 4
    assert len(lesson_html(game, turn=100).encode()) < 500_000


@pytest.mark.parametrize(
    "command", ["replay g.jsonl --branch f.jsonl --html", "print worksheet g.jsonl --turn 1 -o"]
)
def test_with_colours_no_name_is_anywhere_in_the_file(inuit, command):
    lines = (
        "title: Zoltanna's game",
        "start: a1 i9",
        "hack 1 e5 ! QUIRIN agreed # Zoltana copies Weiß",
    )
    inuit.record("g.jsonl", *lines, players="Zoltanna, Quirin Weiß")
    inuit("correct g.jsonl 'players: Zoltana, Quirin Weiß' --reason typo")
    inuit("fork g.jsonl f.jsonl --turn 0")
    inuit(f"{command} page.html --anonymous")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "Green agreed" in page
    assert not any(name in page.lower() for name in ("zoltan", "quirin", "weiß"))


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_is_the_same_game_in_both_languages(inuit, name):
    positions = []
    for lang, word in (("en", "Lesson"), ("de", "Lektion")):
        inuit(f"lessons {name} --lang {lang} --force")
        assert f"<title>{word}" in Path(f"{name}.html").read_text(encoding="utf-8")
        positions.append(inuit.json(f"replay {name}.jsonl") | {"head": None})
    assert positions[0] == positions[1]
    inuit(f"lessons {name}", status=2)
