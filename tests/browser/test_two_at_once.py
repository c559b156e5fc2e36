"""Two scribes on one link, and two desks."""

import pytest
from playwright.sync_api import expect

from tests.browser.desks import (
    CUP,
    Desk,
    hand_in_slips,
    long_names,
    names_at,
    open_cup,
    start_game,
    tables,
)
from tests.browser.phones import PHONE, Phone, lines_of, link

pytestmark = pytest.mark.slow

TURNS = ["1. Ada: hack 3+3 b2", "2. Ben: hack 3+3 f6"]


@pytest.fixture
def phones(scribe, visit):
    one = scribe(*TURNS)
    other = Phone(visit(one.page.url, **PHONE))
    other.shows("#state", "3. Ada")
    return one, other


@pytest.fixture
def other_desk(server, visit, desk):
    """Another tab of the same browser, which is the harder case."""
    opened = Desk(visit(server.link, beside=desk.page))
    expect(opened.table(2)).to_be_visible()
    return opened


def test_an_idle_phone_watches_until_it_is_told_to_record(server, phones, accessible):
    one, other = phones
    one.hack("c2")
    other.shows("#alerts", 'Someone else has recorded "3. Ada".')
    expect(other["#pad button, #more:enabled, #undo:enabled, #done:enabled"]).to_have_count(0)
    other.fits()
    accessible(other.page)
    other.page.reload()
    other.press("Record here")
    other.hack("f7")
    one.shows("#alerts", 'Someone else has recorded "4. Ben".')
    expect(other["#alerts"]).to_be_empty()
    assert lines_of(server)[2:] == ["3. Ada: hack 3+3 c2", "4. Ben: hack 3+3 f7"]


def test_a_turn_that_both_have_begun_is_stored_once(server, phones):
    one, other = phones
    other.roll("hack 3", 3)
    one.hack("c2")
    other.shows("#alerts", 'Someone else has recorded "3. Ada".')
    other.shows("#state", "3. Ada")
    other.holes("c2")
    other.tap("#done")
    other.saved()
    other.shows("#alerts", "Record here")
    assert lines_of(server)[2:] == ["3. Ada: hack 3+3 c2"]


def test_two_menus_for_one_missed_turn_store_one(server, phones):
    for phone in phones:
        phone.tap("#more")
    one, other = phones
    one.press("Turn not seen")
    other.shows("#alerts", 'Someone else has recorded "3. Ada".')
    other.press("Turn not seen")
    expect(other["#panel"]).to_be_hidden()
    other.saved()
    assert lines_of(server)[2:] == ["3. Ada: unseen"]


@pytest.mark.parametrize("is_offline", [False, True], ids=["online", "offline"])
def test_two_undo_questions_take_back_one_turn(server, phones, is_offline):
    one, other = phones
    for phone in phones:
        phone.tap("#undo")
    other.offline(is_offline)
    one.tap("#undo-all")
    one.saved()
    if not is_offline:
        other.shows("#alerts", "taken back")
    other.tap("#undo-all")
    if not is_offline:
        other.shows("#panel", "Nothing was taken back")
        other.answer("OK")
    expect(other["#panel"]).to_be_hidden()
    other.offline(False)
    other.shows("#alerts", 'Someone else has taken back "2. Ben".')
    other.saved()
    assert lines_of(server) == TURNS[:1]


@pytest.mark.parametrize("is_offline", [False, True], ids=["online", "offline"])
@pytest.mark.parametrize("small", ["15", "16"])
def test_of_two_counts_of_the_tubs_nothing_of_the_later_is_stored_unasked(
    server, phones, small, is_offline
):
    one, other = phones
    for phone, count in ((one, "15"), (other, small)):
        phone.more("The game is over")
        phone.answer("Save", small0=count)
    other.offline(is_offline)
    for phone in phones:
        phone.press("The tubs are right: set the record to them")
        expect(one["#head"]).to_be_visible()
        if not is_offline:
            other.shows("#alerts", "Someone else")
    other.offline(False)
    if small == "16":
        other.press("Mend it")
        expect(other["#panel .line"]).to_contain_text(["small: 16", "small: 15"])
        other.press("Discard mine")
        other.answer("Discard mine")
    other.saved()
    assert lines_of(server)[2:] == ["seen: Ada 15s", "result: Ada=15s, Ben=0s"]


def test_a_count_that_replaces_the_other_phones_sets_the_record_to_it(server, phones):
    one, other = phones
    other.offline()
    for phone, count in ((one, "15"), (other, "16")):
        phone.more("The game is over")
        phone.answer("Save", small0=count)
        phone.press("The tubs are right: set the record to them")
    one.saved()
    other.offline(False)
    other.press("Mend it")
    other.press("Replace the saved one with mine")
    other.saved()
    assert lines_of(server)[-2:] == ["seen: Ada 16s", "result: Ada=16s, Ben=0s"]
    assert server.organiser.get("games/g/entries")["disputed"] == []


def test_an_undo_that_another_turn_has_followed_says_so(server, phones):
    one, other = phones
    other.offline()
    other.undo_turn()
    one.hack("c2")
    one.saved()
    other.offline(False)
    other.press("Mend it")
    other.shows("#refusal", "Someone else has recorded more since.")
    expect(other["#panel .line"]).to_have_count(1)
    assert len(lines_of(server)) == 3


def test_a_reload_asks_about_what_is_typed_in_a_panel_and_keeps_a_count(scribe):
    phone, asked = scribe(*TURNS), []
    phone.page.on("dialog", lambda it: (asked.append(it.type), it.accept()))
    phone.more("The game is over")
    phone.page.reload()
    assert asked == []
    phone.more("The game is over")
    phone["[name=small1]"].fill("15")
    phone.page.reload()
    assert asked == ["beforeunload"]
    phone.more("The game is over")
    expect(phone["[name=small1]"]).to_have_value("15")
    phone.press("Cancel")
    phone.page.reload()
    assert asked == ["beforeunload"]


def test_a_phone_says_when_the_head_on_its_slip_has_changed(server, scribe):
    phone = scribe(*TURNS, "stop: time", "result: Ada=0s, Ben=0s")
    head = phone["#head"].inner_text()
    server.organiser.write("games/g", "corrections", turn=1, line="hack 3+3 b3", reason="seen")
    phone.shows("#alerts", 'changed "1. Ada". If you have copied the head, it no longer holds.')
    assert phone["#head"].inner_text() != head


def test_saving_a_turn_at_a_table_takes_one_request(server, visit, cup):
    phone = Phone(visit(link(server, "scribe", tournament="cup", place=1), **PHONE))
    phone.roll("hack 3", 3)
    phone.holes("b2")
    phone.settle()
    phone.page.wait_for_timeout(500)
    phone.page.requests.clear()
    phone.tap("#done")
    phone.saved()
    phone.page.wait_for_timeout(1000)
    assert [url.rpartition("/")[2] for url in phone.page.requests] == ["writes"]


def test_each_tab_saves_what_it_shows_and_the_later_keeps_what_it_typed(
    server, desk, other_desk, accessible
):
    for tab, slip in ((desk, "10 11 12 13"), (other_desk, "4 3 2 1")):
        for seat, points in enumerate(slip.split()):
            tab[f"#points-1-{seat}"].fill(points)
    desk.page.reload()
    desk.press("Save the slip", desk.table(1))
    expect(desk.table(1).locator(".counts")).to_have_text(["10", "11", "12", "13"])
    card = other_desk.table(1)
    expect(card).to_contain_text(f"{names_at(server, 1)[0]} 4")
    expect(card).not_to_contain_class("done")
    accessible(other_desk.page)
    other_desk.go("Standings")
    other_desk.shows("#next", "round 1, table 1, and not saved")
    other_desk.press("Discard mine")
    other_desk.go("Round 1")
    expect(card).to_contain_class("done")


def test_a_question_saves_nothing_for_a_child_who_has_taken_the_seat_since(server, desk):
    first, second = (table["players"] for table in tables(server))
    server.organiser.write(CUP, "presence", entrants=[first[1]["entrant"]], presence="withdrawn")
    expect(desk["#points-1-1"]).not_to_have_value("")
    desk["#points-1-0"].click()
    desk.type("20 1 2 3")
    desk.shows("#panel", f"{first[0]['label']} 20")
    server.organiser.write(CUP, "rounds", swap=[first[0]["entrant"], second[0]["entrant"]])
    expect(desk["#tables form"].first).to_contain_text(second[0]["label"])
    desk.answer("Save the slip")
    desk.shows("#notice", "someone else has changed this meanwhile")
    expect(desk.table(1)).to_contain_text(f"not saved: {first[0]['label']} 20")
    assert tables(server)[0]["fish"] is None


def test_a_slip_that_is_typed_blind_is_not_saved_if_seats_were_swapped_meanwhile(server, desk):
    first, second = (table["players"] for table in tables(server))
    desk["#points-1-0"].click()
    desk.type("10 11")
    server.organiser.write(CUP, "rounds", swap=[first[2]["entrant"], second[0]["entrant"]])
    expect(desk.table(1)).to_contain_text(second[0]["label"])
    desk.type("20 13 4 5 6")
    expect(desk.table(1)).to_contain_text("changed seats while you typed")
    assert [table["fish"] for table in tables(server)] == [None, None]
    desk.press("Save the slip", desk.table(1))
    expect(desk.table(1).locator(".counts")).to_have_text(["10", "11", "20", "13"])


def test_a_refused_question_shows_the_new_numbers_and_keeps_what_was_typed(server, desk):
    hand_in_slips(server)
    expect(desk.table(1)).to_contain_text("The slip counts")
    desk.press("Change...", desk.table(1))
    desk.press("Correct the points")
    fields = desk["#panel .points input"]
    fields.first.fill("10")
    server.organiser.write(CUP, "results", table=1, points=[9, 8, 5, 3], corrects=True, reason="x")
    desk.answer("Correct", reason="misread")
    desk.shows("#panel", "This is how it is now")
    assert [it.input_value() for it in fields.all()] == ["10", "8", "5", "3"]
    assert tables(server)[0]["fish"] == [9, 8, 5, 3]
    desk.answer("Correct")
    expect(desk.table(1).locator(".counts")).to_have_text(["10", "8", "5", "3"])


def test_half_a_slip_is_not_taken_for_the_whole_one_that_the_other_desk_saves(server, desk):
    desk["#points-1-0"].click()
    desk.type("7 7")
    server.organiser.write(CUP, "results", table=1, points=[7, 7, 3, 1])
    expect(desk.table(1)).to_contain_text("This table has a slip already.")
    expect(desk.table(1)).not_to_contain_class("done")


def begin_correction(desk, points):
    desk.press("Change...", desk.table(1))
    desk.press("Correct the points")
    desk["#panel .points input"].first.fill(points)


def test_a_correction_that_found_no_connection_outlasts_a_reload(server, desk):
    hand_in_slips(server)
    expect(desk.table(1)).to_contain_text("The slip counts")
    begin_correction(desk, "10")
    desk.page.route("**/results", lambda route: route.abort())
    desk.answer("Correct", reason="misread")
    desk.page.unroute("**/results")
    desk.page.reload()
    expect(desk.table(1)).to_contain_text(f"not saved: {names_at(server, 1)[0]} 10")
    desk.press("Change...", desk.table(1))
    desk.press("Correct the points")
    desk.answer("Correct", reason="misread")
    expect(desk.table(1).locator(".counts")).to_have_text(["10", "7", "5", "3"])
    expect(desk.table(1)).to_contain_class("done")


def test_a_correction_outlasts_a_reload_from_its_first_key(server, desk):
    desk.page.on("dialog", lambda it: it.accept())
    hand_in_slips(server)
    expect(desk.table(1)).to_contain_text("The slip counts")
    begin_correction(desk, "10")
    desk.page.reload()
    expect(desk.table(1)).to_contain_text(f"not saved: {names_at(server, 1)[0]} 10")
    begin_correction(desk, "9")
    desk.press("Cancel")
    expect(desk.table(1)).to_contain_class("done")


def test_a_correction_of_a_result_that_is_taken_back_stays_on_the_card(server, desk):
    hand_in_slips(server)
    expect(desk.table(1)).to_contain_text("The slip counts")
    begin_correction(desk, "10")
    server.organiser.write(CUP, "clearings", table=1, reason="wrong table")
    expect(desk["#points-1-0"]).to_have_value("10")
    for points in ("11", "10"):
        desk["#panel .points input"].first.fill(points)
        expect(desk["#points-1-0"]).to_have_value(points)
    desk.answer("Correct", reason="misread")
    desk.press("Close")
    expect(desk["#points-1-0"]).to_have_value("10")


def test_a_verdict_does_not_overrule_the_other_desks_unasked(server, desk):
    game = start_game(server, 2, "stop: time")["id"]
    server.organiser.write(CUP, "results", table=2, points=[1, 0, 0])
    server.organiser.write(f"games/{game}", "turns", line="result: 0s 0s 0s")
    desk.press("The record counts", desk.table(2))
    server.organiser.write(CUP, "verdicts", table=2, counts="slip", reason="signed")
    desk.answer("The record counts", reason="tapped")
    desk.shows("#panel", "This is how it is now")
    assert tables(server)[1]["kind"] == "slip"


def test_a_desk_hands_out_a_second_which_lists_what_is_opened_elsewhere(server, visit):
    desk = Desk(visit(server.link))
    desk.go("Phones and wall")
    desk.press("Code for another desk")
    second = Desk(visit(desk["#panel a"].get_attribute("href")))
    second.shows("#step", "New tournament")
    open_cup(server)
    second["#tournaments"].select_option(index=1)
    expect(second.table(2)).to_be_visible()


def test_a_fourth_number_at_a_table_of_three_lands_nowhere(server, visit):
    open_cup(server, long_names(6))
    desk = Desk(visit(server.link))
    desk["#points-1-0"].click()
    desk.type("1 2 3 4")
    expect(desk.table(1)).to_contain_text("Only 3 children sit here.")
    expect(desk["#points-2-0"]).to_have_value("")
    assert [table["fish"] for table in tables(server)] == [None, None]


def test_a_child_who_is_left_alone_at_a_table_is_offered_another(server, desk):
    alone, *gone = tables(server)[1]["players"]
    server.organiser.write(
        CUP, "presence", entrants=[it["entrant"] for it in gone], presence="absent"
    )
    desk.shows("#step", f"{alone['label']}is alone at table 2")
    expect(desk.button("Find a seat")).to_be_visible()


def test_a_proxy_that_refuses_a_large_request_is_not_taken_for_no_connection(server, visit):
    desk = Desk(visit(server.link))
    desk.page.route("**/rosters", lambda route: route.fulfill(status=413, body="<h1>413</h1>"))
    desk["textarea"].fill("Ada\nBen")
    desk.shows("#preview", "too large for the web server in front of inuit")
