"""Keeping a ruleset, and what follows from one that describes a real box."""

import contextlib
import re
import shutil
from pathlib import Path

import pytest

import inuit as library
from inuit.features.rulesets import keeping
from inuit.log.sql import schema
from inuit.log.sql.database import Database
from inuit.rules.rulesets.writer import write_rules
from tests import postgres
from tests.stories import REPLAYS
from tools.generators import boards

BEARS = {"figure": "bear", "choice": "star"}
BOX = write_rules(boards.rules_with(boards.lattice(6, 4, 40), dice=boards.SEEN_DICE, symbols=BEARS))
CHANGED = BOX.replace("big_points = 2", "big_points = 3")
START = "players: Ada, Ben\nstart: a1 f4\n"


def keep(inuit, toml=BOX, flags="--keep", file="box.toml", **how):
    Path(file).write_text(toml, encoding="utf-8")
    said = inuit(f"rules {file} {flags}", **how)
    Path(file).unlink()
    return said


def rules_of(game):
    return library.load(game).rules.as_toml()


def test_a_kept_ruleset_works_wherever_a_built_in_one_does(inuit, db):
    assert '"--rules our-box"' in keep(inuit).stdout
    inuit("record a.jsonl --rules our-box", stdin=START)
    inuit("record b --from -", stdin=f"rules: Our Box\n{START}")
    inuit("play c.jsonl --bot greedy --bot random --rules our-box")
    inuit(f"tournament new cup --roster {REPLAYS / 'roster.csv'} --rules our-box")
    inuit("record d.jsonl", stdin=START)
    inuit("correct d.jsonl 'rules: our-box' --reason board")
    library.record("e.jsonl", f"rules: our-box\n{START}")
    assert {rules_of(it) for it in ("a.jsonl", "b", "c.jsonl", "d.jsonl", "e.jsonl")} == {BOX}
    assert library.Tournament.load("cup").rules == library.Ruleset.load("our-box")
    assert library.Game.from_sheet(f"rules: our-box\n{START}").rules.as_toml() == BOX
    assert inuit.json("simulate --rules our-box --games 2 --jobs 1")["rules"] == "our-box"
    for printout in ("board", "score-sheet", "ice-paper"):
        assert "our-box" in inuit(f"print {printout} --rules our-box").stdout
    assert (
        inuit("tournament print cup ice-paper --down 2").stdout
        == inuit("print ice-paper --rules our-box --down 2").stdout
    )
    assert 'Did you mean "our-box"?' in inuit("rules ourbox", status=2).stderr


def test_the_default_is_for_new_games_that_name_no_rules(inuit):
    inuit("record old.jsonl", stdin=START)
    keep(inuit, flags="--keep --default")
    inuit("record old.jsonl --from -", stdin=f"{START}hack 6+6 b1")
    inuit("record new.jsonl", stdin=START)
    inuit("record named.jsonl", stdin=f"rules: beginner\n{START}")
    inuit("play bots.jsonl --bot random --bot random")
    inuit(f"tournament new cup --roster {REPLAYS / 'roster.csv'}")
    inuit("lessons weather")
    names = {it.stem: library.load(it).rules.name for it in Path().glob("*.jsonl")}
    assert names == {
        "old": "kayanak-1998",
        "weather": "kayanak-1998",
        "new": "our-box",
        "bots": "our-box",
        "named": "beginner",
    }
    assert inuit.json("tournament settings cup")["rules"] == "our-box"
    assert library.Game.from_sheet(START).rules.name == "our-box"
    assert library.Ruleset.load().name == "our-box"
    assert library.simulate(["random", "random"], games=1).rules == "our-box"
    assert "rules: our-box" in inuit("print score-sheet").stdout
    assert "Kept: our-box. The default is our-box." in inuit("rules").stdout
    inuit("rules beginner --default")
    assert inuit.json("rules")["name"] == "beginner"
    inuit("rules our-box --default")
    inuit("rules our-box --forget")
    assert inuit.json("rules")["name"] == "kayanak-1998"
    assert rules_of("new.jsonl") == BOX


def test_keeping_a_changed_one_alters_no_game_and_the_same_commands_go_on(inuit):
    keep(inuit)
    sheet = f"rules: our-box\n{START}hack 1+1 b1\n"
    inuit("record g.jsonl --from -", stdin=sheet)
    inuit("play p.jsonl --player Ada --bot greedy --rules our-box", stdin="")
    assert "Games that exist keep their own rules" in keep(inuit, CHANGED, "--keep --force").stdout
    inuit("record g.jsonl --from -", stdin=f"{sheet}skip")
    inuit("record g.jsonl --rules our-box", stdin="skip")
    inuit("correct g.jsonl --from - --reason less", stdin=sheet)
    inuit("play p.jsonl --rules our-box", stdin="")
    inuit("record new.jsonl --rules our-box", stdin=START)
    assert [rules_of(it) for it in ("g.jsonl", "p.jsonl", "new.jsonl")] == [BOX, BOX, CHANGED]
    inuit("rules our-box --forget")
    inuit("record g.jsonl --rules our-box", stdin="skip")
    shutil.rmtree("store")
    assert inuit.json("audit g.jsonl")["ok"]


@pytest.mark.parametrize("flag", ["--keep", "--default"])
def test_a_kept_one_that_differs_is_not_replaced_unasked(inuit, flag):
    keep(inuit)
    assert "Add --force to replace it." in keep(inuit, CHANGED, flag, status=2).stderr
    assert inuit("rules our-box --toml").stdout == BOX
    assert inuit.json("rules")["name"] == "kayanak-1998"
    keep(inuit, BOX, flag)


def test_two_rulesets_for_one_game_are_refused(inuit):
    keep(inuit)
    said = inuit(
        "record g.jsonl --rules our-box --from -", stdin=f"rules: beginner\n{START}", status=1
    )
    assert 'not the "our-box" that --rules gives' in said.stderr
    inuit("record g.jsonl", stdin=START)
    assert (
        "other players or rules"
        in inuit("record g.jsonl --rules our-box", stdin="skip", status=1).stderr
    )
    assert inuit.json("replay g.jsonl")["turn"] == 0


def test_a_name_means_the_kept_one_and_an_ending_the_file(inuit):
    keep(inuit)
    for file in ("our-box", "our-box.toml"):
        Path(file).write_text(CHANGED)
    assert [inuit(f"rules {it} --toml").stdout for it in ("our-box", "our-box.toml")] == [
        BOX,
        CHANGED,
    ]


def test_a_file_may_extend_a_kept_one(inuit):
    keep(
        inuit,
        BOX.replace(
            "\n\n[dice]", '\nlink = [["a1", "f1"]]\nunlink = [["a1", "b1"], ["a1", "a2"]]\n\n[dice]'
        ),
    )
    Path("short.toml").write_text(
        'extends = "our-box"\n[board]\nlink = [["a2", "a1"]]\n[end]\nfish = 5'
    )
    short = inuit.json("rules short.toml")
    assert (short["holes"][0]["neighbours"], short["paper"], short["end"]["fish"]) == (
        ["f1", "a2", "b2"],
        "landscape",
        5,
    )
    Path("pond.toml").write_text('extends = "our-box"\n[board]\nmap = "A B"')
    assert inuit.json("rules pond.toml")["paper"] is None


def test_what_cannot_be_kept_is_refused(inuit, monkeypatch):
    assert (
        '"--rules house"'
        in keep(inuit, BOX.replace("our-box", "kayanak-1998"), file="house.toml").stdout
    )
    for name, said in [
        ("Beginner", "name of a built-in"),
        ("a/b", "cannot be kept"),
        ("#default", "cannot be kept"),
    ]:
        assert said in keep(inuit, BOX.replace("our-box", name), status=2).stderr
    monkeypatch.setattr(keeping, "MOST_KEPT", 1)
    assert "at most 1 rulesets" in keep(inuit, status=2).stderr
    assert "keeps no ruleset" in inuit("rules beginner --forget", status=2).stderr
    assert "Kept: house." in inuit("rules").stdout


def test_a_backup_has_the_kept_rulesets(inuit, db):
    keep(inuit, flags="--default")
    inuit("db backup copy.db")
    inuit("rules our-box --forget")
    inuit("db restore copy.db --yes")
    assert inuit("rules --toml").stdout == BOX


def test_looking_for_rules_upgrades_no_store(inuit, db):
    with contextlib.closing(Database(db)) as database:
        schema.migrate(database, "0003")
        inuit("record a.jsonl", stdin=START)
        assert "There is no ruleset" in inuit("rules our-box", status=2).stderr
        with database.connect() as connection:
            assert schema.revision_of(connection) == "0003"


def test_looking_for_rules_makes_no_store_and_one_out_of_reach_is_not_guessed_at(
    inuit, monkeypatch
):
    inuit("record a.jsonl", stdin=START)
    inuit("rules")
    assert not Path("store").exists()
    monkeypatch.setenv("INUIT_DB", f"postgresql://127.0.0.1:{postgres.free_port()}/none")
    assert "rules are not known" in inuit("record b.jsonl", stdin=START, status=2).stderr
    assert not Path("b.jsonl").exists()
    assert inuit("record b.jsonl --rules beginner", stdin=START).stderr == ""
    Path("box.toml").write_text(BOX)
    for number, rules in enumerate(("beginner", "box.toml", "our-box")):
        assert (
            inuit(
                f"record {number}.jsonl",
                stdin=f"{START.replace('start', f'rules: {rules}{chr(10)}start')}",
            ).stderr
            == ""
        )


@pytest.mark.parametrize(
    ("turn", "face"),
    [
        ("hack 2+3", None),
        ("hack 2+1+drop melt c3", None),
        ("hack 1+crystal", None),
        ("hack 5", None),
        ("hack _", None),
        ("hack _+2", None),
        ("hack 2+_", None),
        ("hack 6", 'white die of this box has no face "hack 6"'),
        ("fish 1+1", 'white die of this box has no face "fish 1"'),
        ("hack 3+drop melt c3", 'white die of this box has no face "hack 3"'),
        ("hack 1+4", 'blue die of this box has no face "4"'),
        ("hack 1+drop melt c3", 'blue die of this box has no face "drop"'),
        ("hack _+2+crystal", 'blue die of this box has no face "2+crystal"'),
    ],
)
def test_a_roll_that_the_dice_cannot_show_is_recorded_with_a_warning(inuit, turn, face):
    keep(inuit, flags="--default")
    said = inuit("record g.jsonl --from -", stdin=START + turn).stderr
    found = [it for it in inuit.json("audit g.jsonl")["findings"] if it["code"].startswith("odd-")]
    assert [(it["severity"], it["turn"], it["player"]) for it in found] == [
        ("warning", 1, "Ada")
    ] * bool(face)
    assert face in said if face else "no face" not in said


def test_dice_that_are_a_guess_allow_any_roll(inuit):
    keep(inuit, BOX.replace("seen = true", "seen = false"), "--default")
    assert inuit("record g.jsonl", stdin=f"{START}hack 6+6").stderr == ""
    assert inuit.json("audit g.jsonl --strict")["ok"]


def test_words_and_pictures_follow_the_box(inuit):
    keep(inuit, flags="--default")
    inuit("record g.jsonl", stdin=f"{START}bear 1+1 c1\nStern 1+1 hack e4\nden Bären 1+1 a1")
    assert re.findall("rolls (the \\w+)", inuit("replay g.jsonl").stdout) == [
        "the bear",
        "the star",
        "the bear",
    ]
    assert "den Stern" in inuit("replay g.jsonl --lang de").stdout
    assert "shows the bear" in inuit("record g.jsonl", stdin="move 1+1 hack e3", status=1).stderr
    assert "the star: say each verb" in inuit("print score-sheet").stdout
    inuit("replay g.jsonl --html g.html")
    inuit("replay g.jsonl --svg g.svg")
    inuit("print worksheet g.jsonl --turn 1 -o w.html")
    for file in ("g.html", "g.svg", "w.html"):
        drawn = re.findall(
            r'<use data-\w+="[^"]*" href="#([a-z-]+?)(?:-\d)?"', Path(file).read_text()
        )
        assert set(drawn) == {"sign-bear", "sign-star", "bear"}


def test_ice_paper_needs_a_measured_board_and_tells_of_names_at_the_edge(inuit):
    assert 'choose "Your own box"' in inuit("print ice-paper", status=2).stderr
    keep(
        inuit,
        write_rules(boards.rules_with(boards.lattice(7, 2, 45), name="<b>&")).replace(
            "<b>&", "A <b>&"
        ),
        "--default",
    )
    page = inuit("print ice-paper")
    assert (page.stderr, "<b>&" in page.stdout, "A &lt;b&gt;&amp;" in page.stdout) == (
        "",
        False,
        True,
    )
    assert "write in: a1, a2." in inuit("print ice-paper --right -8").stderr
    for shift in ("21", "nan"):
        inuit(f"print ice-paper --down {shift}", status=2)
