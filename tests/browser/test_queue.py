"""No turn is lost, and none goes to another child."""

import json
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.phones import PHONE, Phone, lines_of, link

pytestmark = pytest.mark.slow

HOLES = ["1. Ada: hack 3+3 b2", "2. Ben: hack 3+3 f6"]


def fish(phone, hole, big=0, small=0):
    phone.roll("fish 3", 1)
    phone.dip(hole, big, small)
    phone.tap("#done")


def next_round(server):
    server.organiser.write("tournaments/cup", "results", table=1, points=[0, 0, 0, 0])
    server.organiser.write("tournaments/cup", "rounds")


def table_link(server):
    return link(server, "scribe", tournament="cup", place=1)


@pytest.mark.parametrize("mistap", ["e5", "c2"], ids=["illegal", "legal"])
def test_an_undo_without_the_network_takes_back_the_mistap_and_no_saved_turn(
    server, scribe, mistap
):
    phone = scribe(*HOLES)
    phone.offline()
    phone.hack(mistap)
    phone.undo_turn()
    phone.hack("d4")
    phone.offline(False)
    phone.saved()
    assert lines_of(server) == [*HOLES, "3. Ada: hack 3+3 d4"]
    assert server.organiser.get("records/g/audit")["findings"] == []


def test_an_undo_reaches_a_turn_that_arrived_though_its_answer_was_lost(server, scribe):
    phone = scribe(*HOLES)
    phone.page.route(
        "**/writes", lambda route: (route.fetch(), phone.offline(), route.abort()), times=1
    )
    phone.hack("c2")
    phone.shows("#connection", "No connection")
    phone.undo_turn()
    phone.shows("#state", "3. Ada")
    assert len(lines_of(server)) == 3
    phone.offline(False)
    phone.saved()
    assert lines_of(server) == HOLES


@pytest.mark.parametrize(
    ("remedy", "fields", "third"),
    [
        ("Put it down as not seen", {}, "3. Ada: unseen"),
        ("It was played so", {"ruling": "long arms"}, "3. Ada: hack 3+3 e5 ! long arms"),
    ],
)
def test_a_refused_turn_moves_no_fish_to_another_child(
    server, scribe, accessible, remedy, fields, third
):
    phone = scribe(*HOLES)
    phone.offline()
    phone.hack("e5")
    fish(phone, "f6", big=2)
    fish(phone, "b2", small=1)
    phone.offline(False)
    phone.press("Mend it")
    expect(phone["#refusal"]).to_have_text("e5 is not next to Ada, who stands on c3.")
    accessible(phone.page)
    phone.press(remedy)
    phone.answer(remedy, **fields)
    phone.saved()
    assert lines_of(server)[2:] == [third, "4. Ben: fish 3+1 f6=2b", "5. Ada: fish 3+1 b2=1s"]


def test_mending_the_saved_turn_that_caused_a_refusal_frees_the_queue(server, scribe):
    phone = scribe("hack 3+3 b3", "skip")
    phone.offline()
    fish(phone, "b2", big=1)
    phone.offline(False)
    phone.shows("#alerts", "Turn 3 could not be saved")
    phone.open_turn(1)
    phone.press("Hack b3")
    phone.holes("b2")
    phone.tap("#done")
    phone.answer("Save the change")
    phone.saved()
    assert lines_of(server) == [HOLES[0], "2. Ben: skip", "3. Ada: fish 3+1 b2=1b"]


def test_a_second_tab_shares_the_queue(server, scribe, visit):
    first = scribe()
    first.page.context.route("**/writes", lambda route: route.abort())
    second = Phone(visit(first.page.url, beside=first.page))
    first.hack("b2")
    second.shows("#state", "2. Ben")
    second.hack("f6")
    first.waiting(2)
    first.page.context.unroute("**/writes")
    for phone in (first, second):
        phone.saved()
    assert lines_of(server) == HOLES


def test_a_turn_that_another_phone_has_recorded_is_not_moved_to_the_next(server, scribe):
    phone = scribe()
    phone.offline()
    phone.hack("b2")
    phone.hack("f6")
    server.organiser.write("games/g", "turns", line="hack 3+3 b3")
    phone.offline(False)
    phone.press("Mend it")
    phone.press("Replace the saved one with mine")
    phone.saved()
    assert lines_of(server) == HOLES


@pytest.mark.parametrize(
    ("choice", "hole"), [("Replace the saved one with mine", "b3"), ("Discard mine", "b4")]
)
def test_a_change_does_not_overwrite_the_organisers_unasked(server, scribe, choice, hole):
    phone = scribe(*HOLES)
    phone.open_turn(1)
    phone.press("Hack b2")
    phone.holes("b3")
    server.organiser.write("games/g", "corrections", turn=1, line="hack 3+3 b4", reason="seen")
    phone.tap("#done")
    phone.answer("Save the change")
    phone.press("Mend it")
    phone.shows("#panel", "someone else has changed this meanwhile.")
    phone.press(choice)
    if choice == "Discard mine":
        phone.answer(choice)
    phone.saved()
    assert lines_of(server)[0] == f"1. Ada: hack 3+3 {hole}"


def test_undos_that_a_handed_in_sheet_has_carried_out_do_not_wait_any_more(server, scribe, inuit):
    phone = scribe(*HOLES)
    phone.offline()
    phone.undo_turn()
    phone.undo_turn()
    for hole in ("b3", "f6", "b4"):
        phone.hack(hole)
    phone.tap("#turns")
    with phone.page.expect_download() as download:
        phone.press("Save as a sheet")
    inuit(["correct", "g", "--from", download.value.path(), "--reason", "phone"])
    phone.press("Close")
    phone.hack("f7")
    phone.offline(False)
    phone.saved()
    assert [line[-2:] for line in lines_of(server)] == ["b3", "f6", "b4", "f7"]


def test_turns_reach_their_own_game_after_the_next_round_is_seated(server, visit, cup):
    phone = Phone(visit(table_link(server), **PHONE))
    expect(phone[".board"]).to_be_visible()
    phone.offline()
    phone.hack("b2")
    phone.more("Stop the game")
    phone.answer("Stop the game", reason="time")
    phone.press("Count the tubs")
    phone.answer("Save")
    phone.waiting(3)
    next_round(server)
    phone.offline(False)
    expect(phone["#head"]).to_be_visible()
    phone.press("Go to it")
    phone.press("Record this table")
    phone.shows("#state", "Start")
    assert [line.rpartition(": ")[2][:11] for line in lines_of(server, cup)][:2] == [
        "hack 3+3 b2",
        "time",
    ]
    assert server.organiser.get("tournaments/cup/rounds/1")["tables"][0]["kind"] == "record"


@pytest.mark.parametrize("is_late", [False, True], ids=["saved in time", "saved late"])
def test_the_head_stays_on_the_screen_when_the_next_round_is_seated(server, visit, cup, is_late):
    phone = Phone(visit(table_link(server), **PHONE))
    expect(phone[".board"]).to_be_visible()
    phone.page.route("**/tournaments/cup", lambda route: route.abort())
    phone.offline(is_late)
    phone.more("Stop the game")
    phone.answer("Stop the game", reason="time")
    phone.press("Count the tubs")
    phone.answer("Save")
    if is_late:
        next_round(server)
        phone.offline(False)
    expect(phone["#head"]).to_be_visible()
    if not is_late:
        server.organiser.write("tournaments/cup", "rounds")
    phone.page.unroute("**/tournaments/cup")
    phone.shows("#alerts", "The next round is seated.")
    expect(phone["#head"]).to_be_visible()


def test_what_was_handed_in_as_a_sheet_does_not_wait_any_more(server, visit, cup, inuit):
    server.organiser.write(f"games/{cup}", "turns", line="hack 3+3 b2")
    phone = Phone(visit(table_link(server), **PHONE))
    expect(phone[".board"]).to_be_visible()
    phone.offline()
    phone.hack("f6")
    phone.open_turn(1)
    phone.press("Hack b2")
    phone.holes("b3")
    phone.tap("#done")
    phone.answer("Save the change")
    phone.more("Stop the game")
    phone.answer("Stop the game", reason="time")
    phone.press("Count the tubs")
    phone.answer("Save", small2="2")
    phone.press("The tubs are right: set the record to them")
    phone.tap("#turns")
    with phone.page.expect_download() as download:
        phone.press("Save as a sheet")
    inuit(["correct", "cup-1-1", "--from", download.value.path(), "--reason", "phone"])
    server.organiser.write("tournaments/cup", "rounds")
    head = server.organiser.get(f"games/{cup}")["head"]
    phone.offline(False)
    phone.saved()
    assert server.organiser.get(f"games/{cup}")["head"] == head


def test_a_turn_after_the_end_is_discarded_and_the_result_follows(server, scribe):
    phone = scribe("hack 3+3 b2", "skip", "seen: Ada 14s")
    phone.offline()
    fish(phone, "b2", small=1)
    phone.hack("f6")
    phone.more("The game is over")
    phone.answer("Save", small0="15")
    phone.offline(False)
    phone.press("Mend it")
    phone.press("Discard mine")
    phone.answer("Discard mine")
    phone.saved()
    assert lines_of(server)[-2:] == ["3. Ada: fish 3+1 b2=1s", "result: Ada=15s, Ben=0s"]


def test_a_refused_turn_of_an_earlier_round_stays_in_sight(server, visit, cup):
    phone = Phone(visit(table_link(server), **PHONE))
    expect(phone[".board"]).to_be_visible()
    phone.offline()
    phone.hack("e5")
    next_round(server)
    phone.offline(False)
    phone.press("Go to it")
    phone.press("Go to the next round")
    phone.waiting(1)
    phone.press("Show")
    phone.shows("#alerts", "Turn 1 could not be saved")


def test_without_the_network_the_page_shows_whose_turn_it_is_and_what_waits(server, scribe, inuit):
    phone = scribe("hack 3+3 b2", "seen: Ada 14s")
    phone.offline()
    phone.hack("f6")
    phone.shows("#state", "3. Ada")
    fish(phone, "b2", big=1)
    phone.shows("#state", "4. Ben")
    expect(phone[".hole.unsaved"]).to_have_text(["b2", "f6"])
    expect(phone[".tub .big.unsaved"]).to_have_count(1)
    phone.more("The game is over")
    phone.answer("Save", big0="1", small0="14")
    phone.waiting(3)
    phone["#saved"].click(trial=True)  # Nothing covers it.
    phone.tap("#turns")
    with phone.page.expect_download() as download:
        phone.press("Save as a sheet")
    download.value.save_as("sheet.txt")
    assert inuit.json("record g --from sheet.txt")["winners"] == ["Ada"]
    saved = lines_of(server)
    phone.offline(False)
    phone.saved()
    assert lines_of(server) == saved


@pytest.mark.parametrize("is_secure", [True, False], ids=["service worker", "plain HTTP"])
def test_the_page_opens_again_without_the_service(server, visit, is_secure):
    server.organiser.post("games", name="g", sheet="players: Ada, Ben\nstart: c3 g7")
    address = link(server, "scribe", game="g").replace("127.0.0.1", "cup.test", not is_secure)
    phone = Phone(visit(address, **PHONE, service_workers="allow"))
    expect(phone[".board"]).to_be_visible()
    assert phone.page.evaluate("isSecureContext") == is_secure
    if is_secure:
        phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        phone.page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    server.stop(signal.SIGKILL)
    phone.hack("b2")
    phone.roll("hack 3", 3)
    again = Phone(visit(address, beside=phone.page))
    phone.page.close()
    if is_secure:
        again.page.reload()
    again.shows("#state", "2. Ben")
    again.holes("f6")
    again.tap("#done")
    again.waiting(2)
    server.start()
    again.saved()
    assert lines_of(server) == HOLES


def test_a_revoked_page_clears_its_names_and_a_new_link_sends_what_waited(server, visit, cup):
    old = server.organiser.post("links", role="scribe", tournament="cup", place=1)
    phone = Phone(visit(old["url"], **PHONE))
    expect(phone[".board"]).to_be_visible()
    phone.offline()
    phone.hack("b2")
    next_round(server)
    server.organiser.request("DELETE", f"links/{old['number']}")
    phone.offline(False)
    phone.shows("main", "it may have been revoked")
    with phone.page.expect_download() as download:
        phone.press("Save as a sheet")
    assert Path(download.value.path()).read_text().endswith("\n1. hack 3+3 b2\n")
    assert "Zoltana" not in phone.page.content() + phone.page.evaluate(
        "JSON.stringify(localStorage)"
    )
    phone.page.goto(table_link(server))
    phone.saved()
    assert lines_of(server, cup)[0].endswith("hack 3+3 b2")
    phone.shows("#state", "2. ")


def test_turns_that_release_1_left_on_the_phone_are_shown(server, scribe):
    phone = scribe()
    left = {"writes": [{"route": "turns", "body": {"line": "hack 2+1 b2"}}], "draft": None}
    key = f"inuit:{server.organiser.get('games/g')['id']}"
    phone.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(left)])
    phone.press("Show")
    phone.shows("#panel", "hack 2+1 b2")
