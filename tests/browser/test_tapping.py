"""Tapping a game in, and mending it by looking."""

import signal

import pytest
from playwright.sync_api import expect

from inuit.game.sheets.reader import read_sheet
from inuit.game.sheets.writer import entry_lines
from tests.browser.phones import lines_of, link
from tests.browser.seeing import essentials, shown
from tests.stories import REPLAYS, position_json

pytestmark = pytest.mark.slow

SAMPLE = read_sheet((REPLAYS / "game.txt").read_text(encoding="utf-8"))
LONG_NAMES = (
    "Maximilian Schmidt (3a), Maximilian Schmidt (3b), Chloé-Marie Lüdenscheidt, <img src=x>"
)


def test_a_whole_game_through_a_dropped_connection_and_a_crash(
    server, scribe, visit, inuit, accessible
):
    phone = scribe(players="Ada, Ben, Chloé", start=None)
    watcher = visit(link(server, "watcher", game="g"))
    phone.shows("#state", "Start: Ada")
    phone.holes("e3", "e2", "e5")
    phone.saved()
    phone.taps = 0
    for stage in SAMPLE.turns:
        if stage.turn == 10:
            phone.offline()
        if stage.turn == 20:
            server.stop(signal.SIGKILL)
        if stage.turn == 30:  # The turn arrives, but its answer is lost.
            phone.page.route("**/writes", lambda route: (route.fetch(), route.abort()), times=1)
        is_online = stage.turn not in (10, 11, 20, 21)
        phone.play(stage.entry, is_online=is_online)
        if not is_online:
            phone.waiting(stage.turn % 10 + 1)
        if stage.turn == 11:
            phone.offline(False)
        if stage.turn == 21:
            server.start()
        if stage.turn not in (10, 20):
            phone.saved()
            expect(watcher.locator("#where")).to_have_text(f"Turn {stage.turn}")
            expected = essentials(position_json(SAMPLE, stage.turn))
            assert shown(watcher, SAMPLE.rules) == shown(phone.page, SAMPLE.rules) == expected
    print(f"{phone.taps / len(SAMPLE.turns):.2f} taps a turn")
    assert phone.taps / len(SAMPLE.turns) < 5.5
    phone.press("Count the tubs")
    tubs = enumerate(SAMPLE.position.tubs)
    counts = {f"{size}{seat}": str(n) for seat, tub in tubs for size, n in tub._asdict().items()}
    phone.answer("Save", **counts)
    head = phone["#head"].inner_text()[6:]
    assert lines_of(server)[:-1] == entry_lines(SAMPLE)[1:-1]
    assert inuit.json(f"audit g --strict --head '{head}'")["ok"]
    accessible(watcher)


@pytest.mark.parametrize(
    ("choice", "saved"), [("Turn not seen", "1. Ada: unseen"), ("Stop the game", "stop:")]
)
def test_a_half_tapped_turn_does_not_outlive_what_takes_its_place(server, scribe, choice, saved):
    phone = scribe()
    phone.roll("hack 3", 1)
    phone.holes("b2")
    phone.more(choice)
    phone.shows("#panel", "is left out")
    phone.answer(choice)
    phone.saved()
    expect(phone[".hole.o"]).to_have_count(0)
    expect(phone["#done"]).to_be_disabled()
    assert lines_of(server) == [saved]


def test_a_ruling_outlasts_its_panel_and_a_reload(server, scribe):
    phone = scribe()
    phone.roll("fish 3", 1)
    phone.more("Ruling or note")
    phone.answer("OK", ruling="rule #4")
    phone.page.reload()
    phone.more("Ruling or note")
    phone.answer("OK", note="a first game")
    phone.press("Hack")
    phone.holes("b2")
    phone.tap("#done")
    phone.saved()
    assert lines_of(server) == ["1. Ada: fish 3+1 hack b2 ! rule №4 # a first game"]


def test_a_slow_network_does_not_change_the_verb(server, scribe):
    phone, held = scribe("hack 1 b2", "skip"), []
    phone.page.route("**/legal?*", lambda route: held.append(route))
    phone.roll("choose 2", 1)
    phone.press("Hack")
    phone.holes("b3")
    for route in held[:]:
        route.continue_()
    phone.page.unroute("**/legal?*")
    phone.settle()
    expect(phone["#verbs [aria-pressed=true]"]).to_have_text("Hack")
    phone.holes("b4", "c4")
    phone.saved()
    assert lines_of(server)[-1] == "3. Ada: choose 2+1 hack b3 b4 c4"


def test_a_double_tap_presses_nothing_that_takes_the_buttons_place(server, scribe):
    phone = scribe()
    phone.tap('#white [data-face="hack 2"]', twice=True)
    phone.tap('#blue [data-face="1"]', twice=True)
    phone.holes("b2", twice=True)
    phone.tap("#done", twice=True)
    phone.saved()
    phone.tap("#undo", twice=True)
    phone.shows("#panel", "Take all of it back")
    assert lines_of(server) == ["1. Ada: hack 2+1 b2"]


def test_a_walk_step_by_step_any_roll_in_two_taps_and_a_tap_near_a_lit_hole(server, scribe):
    phone = scribe()
    phone.roll("move 2", 1)
    for step in ("d4", "e5", "e6"):
        phone.settle()
        phone.holes(step)
    phone.saved()
    phone.roll("hack 1", "4+crystal")
    phone.settle()
    phone.holes("e7", off=(12, 0))
    phone.press("Freeze")
    phone.holes("f7")
    phone.tap("#done")
    phone.saved()
    assert lines_of(server) == [
        "1. Ada: move 2+1 d4-e5-e6",
        "2. Ben: hack 1+4+crystal f7 freeze f7",
    ]


def test_a_broken_rule_is_told_in_the_pages_own_words(server, scribe):
    phone = scribe()
    phone.roll("hack 2", 1)
    phone.settle()
    phone.holes("e5")
    expect(phone["#prompt"]).to_have_text(
        "e5 is not next to Ada, who stands on c3. Tap Undo, or Done if it was played so."
    )
    phone.tap("#done")
    phone.answer("It was played so", ruling="long arms")
    phone.saved()
    assert lines_of(server) == ["1. Ada: hack 2+1 e5 ! long arms"]


def test_a_turn_is_mended_by_looking_and_undo_takes_the_change_back(server, scribe, accessible):
    turns = ["1. Ada: hack 2+1 b2", "2. Ben: skip", "3. Ada: fish 3+1 b2=1s", "4. Ben: hack 1 f6"]
    phone = scribe(*turns)
    phone.open_turn(3)
    expect(phone[".hole.o"]).to_have_text(["b2"])
    phone.holes("b2")
    phone.tap('[data-catch="2,0"]')
    phone.tap("#done")
    expect(phone["#outcome"]).to_have_text("Points of Ada: 1 → 4.")
    assert [it.locator(".big").count() for it in phone["#panel .line"].all()] == [0, 2]
    accessible(phone.page)
    assert lines_of(server) == turns
    phone.answer("Save the change")
    phone.saved()
    assert lines_of(server)[2] == "3. Ada: fish 3+1 b2=2b"
    phone.undo_turn()
    phone.saved()
    assert lines_of(server) == turns
    phone.open_turn(1)
    phone.press("Hack b2")
    phone.holes("b3")
    phone.tap("#done")
    phone.shows("#outcome", "Turn 3 would then break a rule. b2 is still closed.")
    expect(phone["#panel button.main"]).to_be_disabled()


def test_a_figure_that_was_misplaced_and_a_note_can_be_taken_back(server, scribe):
    phone = scribe(start=None)
    phone.holes("c3", "g7")
    phone.saved()
    phone.tap("#undo")
    phone.tap("#undo-tap")
    phone.holes("g8")
    phone.tap("#done")
    phone.answer("Save the change")
    phone.saved()
    server.organiser.write("games/g", "turns", line="skip # asleep")
    phone.shows("#state", "2. Ben")
    phone.open_turn(1, "skip")
    phone.more("Ruling or note")
    phone.answer("OK", note="")
    phone.tap("#done")
    phone.answer("Save the change")
    phone.saved()
    sheet = server.organiser.get("records/g/export?format=sheet")
    assert sheet.endswith("start: c3 g8\n1. Ada: skip\n")


def test_a_count_that_differs_is_pointed_out_before_and_after_it_is_saved(server, scribe):
    phone = scribe("hack 1 b2", "skip", "fish 1 b2=1b2s", "stop: time")
    expect(phone[".tub svg:visible"]).to_have_count(3)
    phone.press("Count the tubs")
    phone.answer("Save", big0="2", small0="2")
    phone.shows("#panel", "Counted: big: 2, small: 2Tapped: big: 1, small: 2")
    phone.press("Save the count, and leave the difference")
    phone.shows("#pad", "The count differs: Ada")
    expect(phone["#head"]).to_have_count(0)
    phone.press("Compare")
    phone.press("The tubs are right: set the record to them")
    expect(phone["#head"]).to_be_visible()
    assert lines_of(server)[3:] == ["seen: Ada 2b2s", "stop: time", "result: Ada=2b2s, Ben=0s"]
    assert server.organiser.get("records/g/audit")["ok"]


@pytest.mark.parametrize("is_stopped", [False, True], ids=["game over", "stopped"])
def test_a_game_that_is_over_though_the_record_is_short_of_fish(server, scribe, is_stopped):
    phone = scribe("hack 1 b2", "seen: Ada 12s")
    if is_stopped:
        phone.more("Stop the game")
        phone.answer("Stop the game", reason="it is over")
        phone.saved()
        phone.press("Count the tubs")
    else:
        phone.more("The game is over")
    phone.answer("Save", small0="15")
    phone.press("The tubs are right: set the record to them")
    expect(phone["#head"]).to_be_visible()
    assert lines_of(server)[2:] == ["seen: Ada 15s", "result: Ada=15s, Ben=0s"]


def test_a_kind_of_fish_that_is_not_counted_in_a_tub_stays_as_it_is(server, scribe):
    phone = scribe("seen: Ada 1b")
    phone.more("What is on the table")
    phone.press("Tubs")
    phone.answer("OK", small0="3")
    phone.tap("#done")
    phone.saved()
    assert lines_of(server)[-1] == "seen: Ada 1b3s"


def test_what_was_on_the_table_is_changed_though_a_turn_follows(server, scribe):
    phone = scribe("seen: open b2 b3", "seen: Ada 2s", "skip")
    phone.tap("#turns")
    phone.tap(phone['[data-line="sighting 1"]'].last)
    phone.press("open b2")
    phone.holes("d4")
    phone.press("open b3")
    phone.press("Remove")
    phone.tap("#done")
    expect(phone["#outcome"]).to_have_text("The points stay as they are.")
    phone.answer("Save the change")
    phone.saved()
    assert lines_of(server) == ["seen: open d4", "seen: Ada 2s", "1. Ada: skip"]
    phone.undo_turn()
    phone.saved()
    assert lines_of(server) == ["seen: open b2 b3", "seen: Ada 2s", "1. Ada: skip"]


@pytest.mark.parametrize("locale", ["en", "de"])
def test_every_step_fits_a_small_phone_and_says_what_to_tap(scribe, accessible, locale):
    phone, said = scribe(players=LONG_NAMES, start=None, locale=locale), set()

    def look():
        phone.settle()
        phone.fits()
        accessible(phone.page)
        said.add(phone["#prompt"].inner_text())

    look()
    phone.holes("c3", "g7", "c7", "g3")
    for key in [
        '#white [data-face="choose 2"]',
        '#blue [data-face="drop"]',
        "[data-verb=hack]",
        "[data-name=b2]",
        "[data-verb=fish]",
        "[data-name=b2]",
        '[data-catch="1,2"]',
    ]:
        expect(phone[key]).to_be_visible()
        look()
        phone.tap(key)
    look()
    assert len(said) == 8
    assert phone[".board"].bounding_box()["height"] > 250
    assert phone["img"].count() == 0


def test_a_press_counts_though_the_network_comes_back_under_the_finger(scribe):
    phone = scribe()
    phone.offline()
    phone.more("Stop the game")
    phone.answer("Stop the game", reason="time")
    phone.waiting(1)
    phone.page.get_by_role("button", name="Count the tubs").hover(position={"x": 9, "y": 9})
    phone.page.mouse.down()
    phone.offline(False)
    phone.saved()
    phone.page.mouse.up()
    expect(phone["#panel [name=small1]"]).to_be_visible()
