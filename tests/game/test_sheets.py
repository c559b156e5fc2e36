import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inuit.base.files import decode
from inuit.base.refusal import Illegal
from inuit.game import decider
from inuit.game.sheets.drafts import next_words
from inuit.game.sheets.reader import read_sheet
from inuit.game.sheets.statements import statement
from inuit.game.sheets.writer import write_sheet
from inuit.log.chain import as_bytes
from inuit.log.reading import read_record
from inuit.views.refusals import explain
from tests.stories import REPLAYS, RING, go_on, inline, random_game, refusal, refused, sheet

START = "start: e5 f4"


def positions(game):
    return [stage.after for stage in game.stages]


def last_line(*lines, **header):
    return write_sheet(sheet(*lines, **header)).splitlines()[-1]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("HACK 2 + 1  D4,d5;\te4", "hack 2+1 d4 d5 e4"),
        ("1. ada: hack 2+0", "hack 2"),
        ("?2+1 hack d4 fish d4 = 2s1b", "choose 2+1 hack d4 fish d4=1b2s"),
        ("choose 4 hack d4 d5 fish d4=b d5=ss", "choose 4 hack d4 d5 fish d4=1b d5=2s"),
        ("move 2 e6\u00a0\u2013\u00a0e7", "move 2 e6-e7"),
        ("move 3 e6 e7 e8", "move 3 e6-e7-e8"),
        ("move 2 e5-e7", "move 2 e7"),
        ("move 2 e5-e6-e7", "move 2 e6-e7"),
        ("choose 3 move e6 move e6-e8", "choose 3 move e6 move e8"),
        ("hack 2+1+drop d4 melt b2 d5", "hack 2+1+drop d4 melt b2 d5"),
        ("move 2 e5-e5-e6 ! hopped", "move 2 e5-e5-e6 ! hopped"),
        ("hack _", "hack _"),
        ("hack _+0", "hack _+0"),
        ("hack 2+_", "hack 2+_"),
        ("hack 1 a1 !why! really#a # b ! c", "hack 1 a1 ! why! really # a # b ! c"),
        ("hack 2 d4 \u2026", "hack 2 d4 ..."),
    ],
)
def test_a_turn_as_people_type_it(typed, written):
    assert last_line(START, typed) == f"1. Ada: {written}"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("2. hack 2", "wrong-number"),
        ("Eve: hack 2", "unknown-player"),
        ("jump 2", "not-a-turn"),
        ("hack d4", "no-dots"),
        ("hack 7", "bad-dots"),
        ("hack 2+rain", "bad-dots"),
        ("hack 2 4d", "not-a-hole"),
        ("choose 2 d4", "choose-needs-verb"),
        ("fish 2 d4", "dip-without-catch"),
        ("fish 2 d4=2", "not-a-catch"),
        ("hack 2+drop melt", "verb-without-hole"),
        ("skip d4", "actions-without-roll"),
        ("hack 2 a1 !", "ruling-without-reason"),
        ("hack 2 # \x1b[2J", "control-character"),
        ("hack 2 # " + "x" * 4001, "text-too-long"),
        ("move 2 " + "e6-e5-" * 101 + "e6", "walk-too-long"),
        ("seen: Ada", "bad-sighting"),
        ("seen: Ada a1 ! why", "ruling-not-here"),
        ("result: 1", "score-count"),
        ("result: 1 lots", "not-a-score"),
        ("start: a1 i9", "header-too-late"),
    ],
)
def test_an_unreadable_line_is_never_guessed_at(line, code):
    assert refusal(START, line).code == code


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "no-players"),
        ("start: a1 i9", "no-players"),
        ("players: Ada", "player-count"),
        ("players: A, B, C, D, E", "player-count"),
        ("players: Chlo\u00e9, CHLOE\u0301", "same-name"),
        ("players: Ada, , Ben", "empty-name"),
        ("players: Ada, Skip", "ambiguous-name"),
        ("players: Ada, Ben!", "ambiguous-name"),
        ("players: Ada, " + "B" * 81, "text-too-long"),
        ("players: Ada, Ben\nplayers: Ada, Ben", "header-twice"),
        ("players: Ada, Ben\ndate: 3/4/2026", "bad-date"),
        ("players: Ada, Ben\nrules: chess", "no-such-rules"),
        ("players: Ada, Ben\nstart: a1", "start-count"),
        ("players: Ada, Ben\nhack 2", "not-started"),
        ("players: Ada, Ben\nrules: beginner\nstart: a1 i9\nhack 2+1", "no-blue-die"),
    ],
)
def test_a_bad_header_is_refused(text, code):
    found = refused(read_sheet, text)
    assert getattr(found, "refusals", [found])[0].code == code


def test_the_header_ends_with_the_first_turn():
    assert refusal(START, "skip", "title: late").code == "header-too-late"


def test_an_ambiguous_name_comes_with_a_suggestion():
    assert 'Try "Ben 2"' in explain(refused(sheet, players="Ada, Ben#2"))


def test_every_unreadable_line_is_listed_with_the_first_illegal_one():
    found = refused(sheet, START, "hack 1 a1", "hack 1 a9", "hack nine", "fish 1 d4")
    assert [(it.place.line, it.code) for it in found.refusals] == [
        (3, "not-adjacent"),
        (5, "no-dots"),
        (6, "dip-without-catch"),
    ]


def test_a_refusal_reads_like_a_kind_referee():
    found = refused(
        read_sheet, "players: Ada, Ben\nstart: e5 a1\nskip\nhack 2 f7", source="round2.txt"
    )
    assert explain(found).startswith(
        "round2.txt:4: turn 2, Ben: f7 is not next to Ben, who stands on a1. "
        "Ben can hack b1, a2 or b2."
    )


def test_a_line_that_fits_the_next_player_suggests_a_missed_turn():
    assert "a line was skipped, with turn 1 of Ada" in explain(refusal(START, "hack 1 g3"))
    assert not re.search("missed|skipped", explain(refusal(START, "hack 1 a1")))
    with pytest.raises(Illegal) as at_the_table:
        decider.record_line(sheet(START), statement("hack 1 g3"))
    assert 'If you missed the turn of Ada, enter "unseen"' in explain(at_the_table.value)


def test_titles_and_stops_keep_their_whole_line():
    written = write_sheet(
        sheet("title: Round #2!", "date: 4.3.2026", START, "stop: fire! drill #3")
    )
    assert written.startswith("title: Round #2!\ndate: 2026-03-04\n")
    assert written.endswith("stop: fire! drill #3\n")


@pytest.mark.parametrize("typed", ["4 1s", "Ben=1s, Ada=4", "ben = 1S ada = 4"])
def test_a_result_in_order_or_by_name(typed):
    assert last_line(START, f"result: {typed}") == "result: Ada=4, Ben=1s"


def test_names_with_spaces_and_dashes_work_everywhere():
    lines = (START, "Mei Ling: skip", "seen: mei ling a1 b; Mei 2s", "result: Mei Ling=2, Mei=2")
    game = sheet(*lines, players="Mei Ling, Mei")
    assert game.points == (2, 2)
    assert last_line(START, "Anne\u2013Marie: skip", players="Anne\u2013Marie, O'Neil").endswith(
        "Marie: skip"
    )


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(encoding, end):
    content = end.join(["players: Chloé, Jürgen", START, "jürgen: skip ! früh"]).encode(encoding)
    assert read_sheet(decode(content).text).names == ("Chloé", "Jürgen")


def test_a_sheet_with_house_rules_stands_alone():
    game = sheet(inline(RING), "start: n s", "hack 1 mid", "seen: Ben sw 1s; Ada s")
    assert positions(read_sheet(write_sheet(game))) == positions(game)


@pytest.mark.parametrize("path", sorted(REPLAYS.glob("*.txt")), ids=lambda path: path.stem)
def test_each_sample_sheet_round_trips(path):
    game = read_sheet(path.read_text(encoding="utf-8"))
    again = read_sheet(write_sheet(game))
    assert (positions(again), write_sheet(again)) == (positions(game), write_sheet(game))


@given(st.integers(0, 10**6))
def test_random_games_round_trip(seed):
    game = random_game(seed)
    again = read_sheet(write_sheet(game))
    assert [it.entry.events[it.turn == 0 :] for it in again.stages] == [
        it.entry.events[it.turn == 0 :] for it in game.stages
    ]
    assert again.rules == game.rules


def test_a_sheet_that_repeats_the_game_adds_only_what_is_new():
    game = sheet(START, "hack 1 d4")
    longer = f"players: Ada, Ben\n{START}\nhack 1 d4\nskip"
    assert go_on(game, longer).position.turn == 2
    assert go_on(game, longer.removesuffix("skip")).head == game.head
    assert refused(go_on, game, longer.replace("d4", "d5")).code == "sheet-differs"
    assert refused(go_on, game, longer.replace("Ben", "Bo")).code == "another-game"


@pytest.mark.parametrize("line", ["d5", "hack d5", "hack 2 d4 d5", "1. Ada: hack 2 d4 d5"])
def test_a_turn_under_way_goes_on(line):
    game = go_on(sheet(START, "hack 2 d4 ..."), line)
    assert write_sheet(game).endswith("1. Ada: hack 2 d4 d5\n")


def test_a_turn_under_way_keeps_its_roll():
    assert refusal(START, "hack 2 d4 ...", "hack 3 d4 d5").code == "turn-under-way"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("hack 2 ", "b1 a2 b2"),
        ("hack 2 b1 ", "a2 b2"),
        ("hack 1 b1 ", ""),
        ("choose 2 hack b1 fish ", "b1= move hack"),
        ("hack 1+crystal b1 freeze ", "b1"),
        ("nonsense ", ""),
    ],
)
def test_completion_offers_what_is_legal_at_that_point(typed, expected):
    assert next_words(sheet("start: a1 i9"), typed) == expected.split()


@pytest.mark.parametrize("remark", ["# Ada is the youngest ", "! agreed "])
def test_a_remark_on_an_unfinished_start_does_not_break_completion(remark):
    words = next_words(sheet(), f"start: a1 {remark}")
    assert "i9" in words
    assert "a1" not in words


TO_AND_FRO = ["start: a1 i9", *["move 2 b1 a1 # on", "move 2 h9 i9"] * 230]


def test_a_long_sheet_gives_the_game_that_its_lines_give_one_by_one():
    lines = [*TO_AND_FRO, "hack 1 b2", "stop: late", "result: Ada 0, Ben 0"]
    stepwise = sheet(lines[0])
    for line in lines[1:]:
        stepwise = go_on(stepwise, line)
    whole = sheet(*lines)
    assert [it.entry.events for it in whole.stages[1:]] == [
        it.entry.events for it in stepwise.stages[1:]
    ]
    assert read_record(as_bytes(whole.events)).flaws == []
    assert whole.position == stepwise.position


def test_a_fault_far_down_a_long_sheet_has_its_line_and_turn():
    (far,) = refused(sheet, *TO_AND_FRO, "hack 1 e5").refusals
    assert (far.code, far.place.line, far.place.turn) == ("not-adjacent", 463, 461)
    result = "result: Ada 0, Ben 0"
    (again,) = refused(sheet, "start: a1 i9", result, *TO_AND_FRO[1:], result).refusals
    assert again.code == "second-result"
