import json
import tomllib
from pathlib import Path

import pytest

from tests.stories import INPUTS, INUIT

EXPECTED = tomllib.loads((INPUTS / "rosters.toml").read_text(encoding="utf-8"))
WARNINGS = {
    "the same child twice": ["child-twice"],
    "two hidden rows were left out": ["rows-hidden"],
    None: [],
}
NOT_UNICODE = ("macroman.csv",)
TWO_NAMES = "Name,Name2,Class\nEva Berger,Lina Berger,3a\n"


def listed(shown):
    return [f"{it['name']}|{it['class'] or ''}" for it in shown["entrants"]]


def opened(inuit, text, flags=""):
    Path("r.csv").write_text(text, encoding="utf-8")
    return inuit(f"tournament new cup --roster r.csv {flags}")


@pytest.mark.parametrize("file", EXPECTED)
def test_what_school_software_exports(inuit, file):
    Path(file).write_bytes((INPUTS / "rosters" / file).read_bytes())
    expected = EXPECTED[file]
    shown = inuit.json(f"tournament new cup --roster {file} {expected.get('flags', '')}")
    assert listed(shown) == listed(inuit.json("tournament entrants cup")) == expected["entrants"]
    guessed = ["encoding-unsure"] * (file in NOT_UNICODE)
    assert [it["code"] for it in shown["warnings"]] == guessed + WARNINGS[expected.get("warns")]


def test_the_preview_and_json_say_what_was_understood(inuit):
    text = "Kind;Mutter;Klasse\nLina;Eva;3a\nLina;Eva;3a\nSumme;;2\n" + ";;FALSE\n" * 3
    result = opened(inuit, text, "--dry-run --lang de")
    assert result.stdout.splitlines()[-6:] == [
        "Kinder in r.csv: 2.",
        '  Name: Spalte A "Kind".',
        '  Klasse: Spalte C "Klasse".',
        '  Nicht verwendet: Spalte B "Mutter".',
        '  Ausgelassen: Zeile 4, "Summe | 2". Sie ist eine Summe.',
        "  Ausgelassen: Zeilen 5 bis 7. Dort steht kein Name.",
    ]
    assert "Warnung: r.csv:3: Lina steht vielleicht doppelt" in result.stderr
    (found,) = json.loads(opened(inuit, text, "--json").stdout)["rosters"]
    assert [tuple(it.values()) for it in found["columns"]] == [
        ("A", "Kind", "name"),
        ("B", "Mutter", None),
        ("C", "Klasse", "class"),
    ]
    assert [(it["line"], it["code"]) for it in found["left_out"]] == [
        (4, "row-is-total"),
        *((line, "row-has-no-name") for line in (5, 6, 7)),
    ]


def test_without_a_terminal_two_names_are_refused_and_nothing_is_stored(inuit):
    Path("r.csv").write_text(TWO_NAMES)
    said = inuit("tournament new cup --roster r.csv", status=1, stdin="2\n").stderr
    assert '--columns -,name,class takes "Name2", as in Lina Berger' in said
    assert listed(inuit.json("tournament new cup --roster r.csv --columns -,name,class")) == [
        "Lina Berger|3a"
    ]


def test_at_a_terminal_it_asks_until_the_answer_is_one_of_the_columns(inuit):
    pexpect = pytest.importorskip("pexpect")
    Path("r.csv").write_text(TWO_NAMES)
    child = pexpect.spawn(
        INUIT[0], [*INUIT[1:], "tournament", "new", "cup", "--roster", "r.csv"], timeout=60
    )
    child.expect_exact("2  Name2: Lina Berger")
    for answer in ("", "7", "2"):
        child.expect_exact("1 or 2")
        child.sendline(answer)
    child.expect(pexpect.EOF)
    assert listed(inuit.json("tournament entrants cup")) == ["Lina Berger|3a"]


def test_each_roster_counts_and_one_that_is_given_twice_counts_once(inuit):
    Path("b.txt").write_text("Emre")
    result = opened(inuit, "Lina", "--roster b.txt --roster r.csv")
    assert "given twice" in result.stderr
    assert listed(inuit.json("tournament entrants cup")) == ["Lina|", "Emre|"]


@pytest.mark.parametrize("flags", ["", "--excel --lang de"])
def test_inuits_own_tables_are_rosters(inuit, sample, flags):
    before = json.loads(
        opened(inuit, 'Name,Class,Group\n"=Lina;-x",3a,U8\nEmre,,\n', "--json").stdout
    )
    inuit(f"tournament standings cup --csv s.csv {flags}")
    assert inuit.json("tournament new next --roster s.csv")["entrants"] == before["entrants"]
    inuit(f"export game.jsonl -o g.csv {flags}")
    assert listed(inuit.json("tournament new small --roster g.csv")) == ["Ada|", "Ben|", "Chloé|"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("jurgen", 1),
        ("Juergen Moeller", 1),
        ("Möller, Jürgen", 1),
        ("\u202aJürgen\u202c", 1),
        ("Zoe", 2),
        ("Zoë", 3),
        ("Zoe Weiss", 3),
        ("lena", 4),
    ],
)
def test_a_child_is_found_as_people_type_the_name(inuit, typed, found):
    opened(inuit, "Jürgen Möller\nZoe Lang\nZoë Weiß\nAnna-Lena Roth")
    (entrant,) = inuit.json(f'tournament sit-out cup "{typed}"')["entrants"]
    assert entrant["entrant"] == found


def test_a_near_miss_is_suggested_and_a_doubt_is_never_settled(inuit):
    opened(inuit, "Jürgen Möller\nZoé Lang\nZoë Weiß")
    assert "number 1 = Jürgen Möller?" in inuit("tournament sit-out cup Jurgne", status=2).stderr
    assert "2 = Zoé Lang or 3 = Zoë Weiß" in inuit("tournament sit-out cup Zoe", status=2).stderr
    assert "Did you mean" not in inuit("tournament sit-out cup Kim", status=2).stderr
    assert {it["presence"] for it in inuit.json("tournament entrants cup")["entrants"]} == {
        "present"
    }


def test_a_game_that_was_typed_without_accents_counts_for_its_table(inuit):
    opened(inuit, "Jürgen Möller\nZoë Weiß")
    inuit("tournament seat cup")
    inuit.record(
        "g.jsonl",
        "start: c3 g7",
        "seen: Zoe 2s",
        "stop:",
        "result: 0 2",
        players="Juergen, Zoe Weiss",
    )
    table = inuit.json("tournament result cup --table 1 --game g.jsonl")
    assert dict(zip((it["name"] for it in table["players"]), table["fish"], strict=True)) == {
        "Jürgen Möller": 0,
        "Zoë Weiß": 2,
    }
    assert inuit.json("audit cup")["ok"]
