"""Sheets in other words, orders and layouts than the standard form."""

import json
import re
import tomllib

import pytest

from inuit.base.language import LANGUAGES
from inuit.game.sheets import copies, vocabulary
from inuit.game.sheets import copies as turn_rows
from inuit.game.sheets.doubts import doubts_about
from inuit.game.sheets.files import sheet_in
from inuit.game.sheets.reader import read_sheet
from inuit.game.sheets.suggestions import suggestion_in
from inuit.game.sheets.writer import write_sheet
from inuit.views.refusals import explain
from tests.stories import INPUTS, RING, go_on, inline, refusal, refused, sheet
from tools import generated
from tools.generators.workbooks import WORKBOOKS, Tab, xlsx

TYPED = tomllib.loads((INPUTS / "sheets.toml").read_text(encoding="utf-8"))
BEFORE = TYPED["before"].splitlines()[1:]
MORE_TURNS = {
    "Zug 3: Ada, Stern 2+1: hacken b3": "choose 2+1 hack b3",
    "Ada würfelt die Axt, 2 Augen und einen Tropfen und lässt die Scholle von a9 schmelzen.": "hack 2+drop melt a9",
    "walk 2 from c3 over d3 to e4": "move 2 d3-e4",
    "fish 3+1 b2 (2 kleine und 1 grosser Fisch), c2 nichts, d2 ?": "fish 3+1 b2=1b2s c2=0 d2=_",
    "fish 3 1 big at b2": "fish 3 b2=1b",
    "hack 2+? -": "hack 2+_",
    "Ada setzt aus.": "skip",
    "fish 3+1 b2=1b!! c2=2s !!!": "fish 3+1 b2=1b c2=2s",
    "fish 3+1 b2 einen großen Fisch, c2 a small fish": "fish 3+1 b2=1b c2=1s",
    "3) Ada - Axt - 2+1 - Loch b3 hacken": "hack 2+1 b3",
    "Ben verlässt die Partie.\nThe game is stopped (time, at last).": "leave: Ben\nstop: time, at last",
    "gesehen: Ada auf c4, Ben hat 2 kleine Fische, offen: a1 und a2": "seen: Ada c4; Ben 2s; open a1 a2",
    "leave Ben.": "leave: Ben",
    "Stopp: Zeit\nErgebnis: Ben 1 groß, Ada 2 Punkte": "stop: Zeit\nresult: 2 1b",
    "stop: time\nresult 3:2": "stop: time\nresult: 3 2",
}

STARTED = "players: Ada, Ben\nstart: c3 g7\n"
MORE_SHEETS = {
    STARTED + "Runde;Name;Symbol;Dots;Note\n1;Ada;axe;2+1\n2;Ben;;;\nSeen;Ada c4;;;checked": STARTED
    + "hack 2+1\nseen: Ada c4 # checked",
    STARTED + "Note;Symbol;Dots\nStop;axe;2+1": STARTED + "hack 2+1 # Stop",
    STARTED + 'Turn;Symbol;Dots;Points;Note\n1;axe;2+1;#REF!;"#1, so\ngood!"': STARTED
    + "hack 2+1 # #1, so good!",
    '"players: Ada, Ben"\nstart: c3 g7\nskip # a, b,c,': STARTED + "skip # a, b,c,",
    STARTED + "1. hack 2+1\n2.\n3.\nresult:": STARTED + "hack 2+1",
    "Spieler sind Ada und Ben\nStart - g7 Ben, c3 Ada": STARTED,
    "players: Ada, Ben start: c3 g7": STARTED,
    "players;Ada;Ben\nstart;c3;g7\nStop;time;Ergebnis;0;0": STARTED + "stop: time\nresult: 0 0",
    "players;Ada;Ben\nstart;c3;g7\n#;Symbol;Blue;White;Hack;Melt;Score;Ruling\n1;?;drop;3;b2;a9;0;nein": STARTED
    + "? 3+drop hack b2 melt a9",
    STARTED + "Zug;Symbol;Punkte;Aktionen;Entscheid\n1;Axt;2+1;b2;-": STARTED + "hack 2+1 b2",
    "players: Max B., Max S.\nstart: Max S g7, Max B c3": "players: Max B., Max S.\nstart: c3 g7",
    "players: Lena K., Mia Seel\nstart: c3 g7\nseen: Lena K c4, Mia S. a1": "players: Lena K., Mia Seel\nstart: c3 g7\nseen: Lena c4; Mia a1",
}


def standard(text):
    return write_sheet(read_sheet(text))


@pytest.mark.parametrize(("typed", "meant"), (TYPED["turns"] | MORE_TURNS).items())
def test_a_line_that_has_one_reading(typed, meant):
    assert standard(TYPED["before"] + typed) == standard(TYPED["before"] + meant)


@pytest.mark.parametrize(("typed", "meant"), (TYPED["sheets"] | MORE_SHEETS).items())
def test_a_header_that_has_one_reading(typed, meant):
    assert standard(typed) == standard(meant)


@pytest.mark.parametrize(
    "line",
    [
        "hack 3 b3 to d3",
        "hack 3 b3-d3",
        "hack 3 b3 ... d3",
        "hack 3 b3 or b4",
        "hack 21 b3",
        "hack 2+drop b3 melt",
        "move 2 to d4 over d3",
        "move 2 d4 from d3",
        "? 2+1 gehen d4, d5 hacken",
        "? 2+1 move d4, hole d5",
        "hack 3 2 holes b3 b4",
        "fish 3+1 b2 kleine Fische",
        "move 1 d3-",
        "fish 3+1 2s",
        "fish 3+1 b2=1b 2b",
        "fish 3+1 b2=1b s",
        "fish 3+1 b2 2",
        "fish 3+1 1b at b2 and c2",
        "3 Ada",
        "stop time",
    ],
)
def test_a_line_that_could_mean_two_things_is_refused_even_with_a_ruling(line):
    assert refusal(*BEFORE, f"{line} ! agreed").place.line == 5


def test_two_exclamation_marks_let_nothing_stand():
    assert refusal(*BEFORE, "hack 1 b3 b4 !!").code == "too-few-dots"
    assert sheet(*BEFORE, "hack 1 b3 b4 ! !").stages[-1].entry.rulings == ["!"]


def test_every_sheet_of_release_1_keeps_its_meaning():
    cases = [json.loads(it) for it in (INPUTS / "release-1-sheets.jsonl").read_text().splitlines()]
    assert len(cases) > 150
    for case in cases:
        lines = standard(case["typed"]).splitlines()
        assert [it for it in lines if it and it[0] != " "] == case["written"], case["typed"]


def test_a_child_or_a_hole_comes_before_a_word_of_the_same_spelling():
    lines = [
        "Spieler: hack 1+1",
        "Stern 2+1",
        "Spieler Axt 1+1",
        "Stern Stern 1+1",
        "seen: Stern a1",
    ]
    assert write_sheet(
        sheet("start: Stern g7, Spieler c3", *lines, players="Spieler, Stern")
    ).endswith(
        "start: c3 g7\n1. Spieler: hack 1+1\n2. Stern: choose 2+1\n3. Spieler: hack 1+1\n"
        "4. Stern: choose 1+1\nseen: Stern a1\n"
    )
    rules = inline(RING.replace('"mid"', '"drop"').replace('"ne"', '"and"'))
    assert write_sheet(sheet(rules, "start: n s", "hack 2 drop and")).endswith("hack 2 drop and\n")


def test_a_player_is_found_without_accents_if_only_one_fits():
    assert (
        sheet("start: a1 i9", "juergen: skip", "Zoe skip", players="Jürgen M., Zoë").position.turn
        == 2
    )
    assert refusal("start: a1 i9", "Zoe: skip", players="Zoé, Zoë").code == "unknown-player"


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("hakc 2+1 b3", "hack 2+1 b3"),
        ("hack 2+dorp 3b mlet a9", "hack 2+drop b3 melt a9"),
        ("Adda: Axt 2+1 b 3", "Ada: Axt 2+1 b3"),
        ("hakc 1 b3 b4 ! agreed", "hack 1 b3 b4 ! agreed"),
        ("fish 3+1 b2 1 bgi", "fish 3+1 b2 1 big"),
        ("seen: opne a1", "seen: open a1"),
        ("stopp time", None),
        ("hakc 2+1 i9", None),
        ("jump 2+1 b3", None),
    ],
)
def test_a_slip_gets_a_suggestion_only_if_that_is_accepted(typed, suggested):
    said = re.findall('Did you mean "(.*)"', explain(refusal(*BEFORE, typed)))
    assert said == ([suggested] if suggested else [])
    assert all(len(sheet(*BEFORE, it).stages) == 4 for it in said)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("playrs: Ada, Ben\nstart: c3 g7", "playrs: Ada, Ben"),
        ("players: Ada, Ben\nstrat: c3 g7", "strat: c3 g7"),
        ("players: Ada, Ben\nrules: beginer", "beginer"),
        ("players: Ada, Ada!", "Ada!"),
        ("players: Skip, Skip A.", "Skip"),
    ],
)
def test_a_suggestion_for_the_header_is_accepted(text, wrong):
    (suggested,) = re.findall('(?:mean|Try) "(.*)"', explain(refused(read_sheet, text)))
    assert len(read_sheet(text.replace(wrong, suggested, 1)).names) == 2


def test_a_name_with_and_is_two_players_only_if_the_start_says_so():
    three, two = (
        sheet(it, players="Ada, Ben and Cleo") for it in ("start: a1 i9 a9", "start: a1 i9")
    )
    assert (three.names, two.names) == (("Ada", "Ben", "Cleo"), ("Ada", "Ben and Cleo"))
    assert list(doubts_about(three, len(three.events))) == []
    assert '"Ben and Cleo" is read as the name of one' in explain(
        *doubts_about(two, len(two.events))
    )


def test_dots_without_the_blue_die_are_the_total_and_said_to_be():
    game = sheet("start: a1 i9", "hack 2+drop melt e5", "hack 3", "hack 2")
    said = explain(*doubts_about(game, len(game.events)))
    assert said.startswith('turn 2: "hack 3" is read as 3 dots in all')
    assert said.endswith("More turns like it: 1.")
    assert list(doubts_about(go_on(game, "hack 2+1"), 2)) == []
    game = sheet("rules: beginner", "start: a1 i9", "hack 3")
    assert list(doubts_about(game, len(game.events))) == []


ROWS = [
    ["Title", 'A "cup"; round 2'],
    ["Players", "Ada", "Ben"],
    ["Start:", "c3", "g7"],
    [],
    ["Name", "Zug", "Notiz", "Symbol", "Weiß", "Blau", "Loch", "Fang", "Entscheid"],
    ["Ada", 1, "good, very", "Axt", 2, 1, "b2, c2"],
    ["Ben", 2, "", "Axt", "", "Tropfen", "a1 melt e5", "", "far"],
    ["Ada", 3, "", "Fisch", 3, 1, "b2", "1g"],
    ["", 4],
    ["Stop", "time"],
    ["Result", 2, 0],
]


@pytest.mark.parametrize("saved", WORKBOOKS)
def test_a_game_in_a_workbook(saved):
    text = sheet_in(saved(Tab([["to buy"]], "Notes"), Tab(ROWS, hidden=[6])), "g").text
    assert standard(text).splitlines() == [
        'title: A "cup"; round 2',
        "players: Ada, Ben",
        "rules: kayanak-1998",
        "start: c3 g7",
        "1. Ada: hack 2+1 b2 c2 # good, very",
        "2. Ben: hack _+drop a1 melt e5 ! far",
        "3. Ada: fish 3+1 b2=1b",
        "stop: time",
        "result: Ada=2, Ben=0",
    ]


def test_what_is_wrong_in_a_workbook_is_told_by_its_row():
    for cell, code in [("#REF!", "cell-has-error"), ("=A1", "not-calculated")]:
        text = sheet_in(xlsx(Tab([*ROWS[:5], ["Ada", 1, "", "Axt", 2, 1, cell]])), "g").text
        found = refused(read_sheet, text)
        assert (found.code, found.place.line) == (code, 6)
    wrong = sheet_in(xlsx(Tab([*ROWS[:5], ["Ada", 1, "", "Axt", 2, 1, "i9"]])), "g").text
    assert refused(read_sheet, wrong).refusals[0].place.line == 6
    assert refused(sheet_in, xlsx(Tab(ROWS, "A"), Tab(ROWS, "B")), "g").code == "several-games"
    assert (
        refused(sheet_in, xlsx(Tab(ROWS[:6], "A"), Tab(ROWS[7:], "B")), "g").code == "several-games"
    )


def test_a_number_in_an_unknown_column_is_no_die():
    text = STARTED + "Turn;Symbol;Dots;Mood;Actions\n1;axe;2;1;b2"
    assert refused(read_sheet, text).refusals[0].code == "not-a-hole"


@pytest.mark.parametrize(
    ("lines", "codes"),
    [
        (
            ["title: Cup rules: beginner", "start: c3 g7", "stop: time Ergebnis: 0 0"],
            ["key-in-text"] * 2,
        ),
        (["start: c3 g7", "hack 2+1 b2! c2"], ["ruling-has-action"]),
        (["title: Round 2: the final", "start: c3 g7", "hack 1+1 i9 ! i9 was agreed"], []),
    ],
)
def test_a_text_that_swallows_the_rest_of_its_line_says_so(lines, codes):
    game = sheet(*lines)
    assert [it.code for it in doubts_about(game, len(game.events))] == codes


@pytest.mark.parametrize("code_page", ["cp1252", "mac-roman", "cp850"])
def test_a_sheet_in_an_old_code_page(code_page):
    assert read_sheet(sheet_in("players: Jürgen, Chloé".encode(code_page), "g").text).names == (
        "Jürgen",
        "Chloé",
    )


def test_the_words_that_are_understood_are_still_those_that_are_printed():
    tables = [
        vocabulary._WORDS,
        vocabulary._LINKS,
        vocabulary._KEYS,
        vocabulary._SENTENCES,
        turn_rows._HEADINGS,
    ]
    used = [
        *vocabulary._SMALL,
        *copies._PRINTED,
        *(it for table in tables for own in table.values() for it in own),
    ]
    for language in set(LANGUAGES) - {"en"}:
        translated = generated.catalogue(language)
        assert [it for it in used if it not in translated] == ["#"]


def test_no_word_has_two_meanings():
    known = vocabulary.vocabulary()
    for first, phrases in known.phrases.items():
        assert len(dict(phrases)) == len(set(phrases)), first
        assert first not in known.small | known.links.keys()


@pytest.mark.parametrize("scores", ["1.5", "Ada -1 Ben 2", "-1 2"])
def test_points_are_whole_and_not_negative(scores):
    assert refusal(*BEFORE, "stop: time", f"result: {scores}").code in (
        "not-a-score",
        "score-count",
    )


def test_every_suggestion_on_a_sheet_was_tried_in_its_place():
    found = refused(sheet, *BEFORE, "hakc 2+1 b3", "Ben fsh 2+1 f6=0", "hakc 2+1 z9", "hakc 2+1 b4")
    assert [suggestion_in(it) for it in found.refusals] == [
        "hack 2+1 b3",
        "Ben fish 2+1 f6=0",
        None,
        None,
    ]


def test_a_windows_sheet_stays_one():
    text = "title: Tournoi à Paris – 5 € “ä”\nplayers: Player 1, Player 2\nstart: a1 i9\nPlayer 1:\tskip\nstop:"
    game = read_sheet(sheet_in(text.encode("cp1252"), "g").text)
    assert (game.title, game.position.end) == ("Tournoi à Paris – 5 € “ä”", "stopped")
