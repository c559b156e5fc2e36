"""Looking ahead, looking back, counting and erasing from Python."""

import datetime
from pathlib import Path

import pytest

import inuit as library
from inuit import Action, Game, Refusal
from tests.stories import REPLAYS, ROOT

ROLLED = "players: Ada, Ben\nstart: c3 g7\nhack 2+1 b2 c2\nhack 1+1 f6\nfish 3+1 b2=1b"


def test_a_position_plays_on_as_its_game_would():
    for turn in library.load(REPLAYS / "game.jsonl").turns:
        position = library.load(REPLAYS / "game.jsonl").fork(turn.number, redo=True).position
        for action in (*turn.actions, None):
            position = position.play(action)
        assert (position, position.empty) == (turn.after, turn.after.empty)


def test_a_dip_ahead_brings_only_what_is_supposed():
    before = Game.from_sheet(ROLLED).fork(3, redo=True).position
    unknown, supposed = (before.play(Action("fish", "b2", catch=it)) for it in (None, (1, 0)))
    assert [(it.player.points, it.empty, it.dots_left) for it in (before, unknown, supposed)] == [
        (0, (), 4),
        (0, (), 3),
        (2, ("b2",), 3),
    ]
    assert (unknown.legal_actions(), unknown.as_json()["head"]) == ([Action("fish", "c2")], "")
    assert (unknown.play(None).player.name, unknown.play(None).roll) == ("Ben", None)


@pytest.mark.parametrize(
    "action",
    [
        Action("fish", "f6"),
        Action("hack", "d4"),
        Action("move", "g7"),
        Action("swim", "a1"),
        Action("fish", "z9"),
        Action("place", "a1"),
    ],
)
def test_what_is_not_legal_is_refused_ahead_as_in_the_game(action):
    game = Game.from_sheet(ROLLED).fork(3, redo=True)
    with pytest.raises(Refusal) as ahead:
        game.position.play(action)
    with pytest.raises(Refusal) as played:
        game.play(action)
    assert (ahead.value.code, ahead.value.values) == (played.value.code, played.value.values)


def test_a_bot_that_looks_ahead_changes_neither_the_dice_nor_the_sea():
    def plain(position):
        return position.legal_actions()[-1]

    def looking(position):
        for action in position.legal_actions():
            assert position.play(action).players[0].points == position.players[0].points
        return plain(position)

    looking.__name__ = "plain"
    one, other = (library.simulate([bot, "greedy"], games=2, seed=1) for bot in (plain, looking))
    assert one == other


def test_a_game_has_its_date_and_its_parent():
    game = Game.from_sheet(f"date: 2026-03-14\n{ROLLED}")
    branch = game.fork(2).play("skip")
    assert (game.date, game.parent, branch.parent, branch.fork(1).parent) == (
        "2026-03-14",
        None,
        game,
        branch,
    )
    before = datetime.date.today().isoformat()
    assert before <= Game.from_sheet(ROLLED).date <= datetime.date.today().isoformat()


def test_review_and_compare_give_what_the_commands_print(inuit):
    inuit("lessons luck-or-choice")
    game = library.load("luck-or-choice.jsonl")
    game.fork(1, redo=True).save("branch.jsonl")
    assert game.review(playouts=20, seed=3).as_json() == inuit.json(
        "review luck-or-choice.jsonl --playouts 20 --seed 3 --jobs 1"
    )
    assert game.compare(library.load("branch.jsonl")).as_json() == inuit.json(
        "compare luck-or-choice.jsonl branch.jsonl"
    )
    with pytest.raises(Refusal, match="playouts"):
        game.review(playouts=1)


def test_statistics_and_erasure_give_what_the_commands_print(inuit, sample):
    inuit("import game.jsonl")
    with library.Store() as store:
        assert store.stats().as_json() == inuit.json("stats --all")
        assert store.stats(Path("game.jsonl")).as_json() == inuit.json("stats game.jsonl")
        assert store.erase("Ada", dry_run=True).as_json() == inuit.json("erase Ada --dry-run")
        assert store.load("game").players[0] == "Ada"
        assert store.erase("Ada", "game.jsonl").erased
        assert (store.load("game").players[0], store.load("game.jsonl").players[0]) == (
            "Ada",
            "Player 1",
        )
        assert store.erase("Ada").erased
        assert store.load("game").players[0] == "Player 1"
        for name in ("Ada", " "):
            with pytest.raises(Refusal):
                store.erase(name)


def test_a_saved_lesson_loads_as_its_game(inuit, sample, organiser):
    inuit("fork game.jsonl branch.jsonl --turn 3")
    inuit("replay game.jsonl --html class.html --branch branch.jsonl")
    game = library.load("game.jsonl")
    assert library.load("class.html") == game
    assert (
        inuit("export class.html --format csv").stdout
        == inuit("export game.jsonl --format csv").stdout
    )
    assert inuit.json("import class.html")["game"] == "class"
    assert library.load("class") == game
    sent = organiser.request("POST", "records", content=Path("class.html").read_bytes())
    assert "unchanged" in sent.text
    saved = Path("class.html").read_bytes()
    assert "only be read" in inuit("note class.html hello", status=2).stderr
    assert Path("class.html").read_bytes() == saved


def test_a_lesson_of_release_2_loads_and_a_spoilt_one_does_not(inuit, sample):
    for lesson in sorted((ROOT / "tests/promises/release-2").glob("*.html")):
        assert library.load(lesson).turns
    inuit("replay game.jsonl --html class.html")
    page = Path("class.html").read_text(encoding="utf-8")
    for spoilt, code in [
        (page.replace('"text":"Ada"', '"text":"Eve"'), "broken-seal"),
        (page[: page.index('{"seq":9')], "damaged-lesson"),
        ("<html>Hello</html>", "is-a-page"),
    ]:
        Path("class.html").write_text(spoilt, encoding="utf-8")
        with pytest.raises(Refusal) as refused:
            library.load("class.html")
        assert (refused.value.code, refused.value.place.source) == (code, "class.html")


def test_a_lesson_with_hidden_names_does_not_reword_the_game_that_it_came_from(inuit):
    game = Game.from_sheet(f"{ROLLED} # Ada was quick")
    game.save("g")
    inuit("replay g --html hidden.html --anonymous")
    assert library.load("hidden.html").turns[2].notes == ("Red was quick",)
    assert "hidden names" in inuit("import hidden.html", status=1).stderr
    assert library.load("g") == game
    assert "a page" in inuit("erase Ben hidden.html --yes", status=2).stderr


def test_an_object_in_the_place_of_a_name_is_named_as_the_mistake():
    with library.Store() as store:
        for call in (store.stats, store.season, store.erase, lambda it: next(store.follow(it))):
            with pytest.raises(TypeError, match="not a Game"):
                call(Game.from_sheet(ROLLED))
