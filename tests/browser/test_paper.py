"""Typing up a table's sheet at the desk, and repairs on the scribe's phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desks import Desk, names_at, open_cup, start_game, tables
from tests.browser.phones import lines_of

SLIPPED = ["start: c3 g7 c7", "hack 1+1 b2", "hack 1+1 g6", "hack 1+1 c8", "fish 2+1 b2=0 c2=1s"]
TEXT = "#typing textarea"


def type_up(desk, *lines):
    desk.press("Type up the sheet", desk.table(2))
    expect(desk[TEXT]).to_be_focused()
    desk.page.keyboard.insert_text("".join(f"{line}\n" for line in lines))


def test_a_sheet_is_typed_repaired_and_handed_in(desk, server, accessible):
    type_up(desk, *SLIPPED[:2])
    desk.shows("#typed-verdict", "No mistake up to turn 1.")
    expect(desk["#typed-board .hole.o"]).to_have_attribute("data-name", "b2")
    for line in SLIPPED[2:]:
        desk.page.keyboard.type(f"{line}\n")
    expect(desk["#typing .bad"]).to_have_text(["6"])
    desk.page.reload()
    desk.shows(".repair.shown", "Perhaps a hole is missing in turn 1")
    desk.shows("#moment", "Before turn 1")
    expect(desk["#typed-board .hole.pointed"]).to_have_attribute("data-name", "c2")
    accessible(desk.page)
    desk.press("Hand in")
    desk.press("The paper says so", desk[".repair"].first)
    desk.shows("#typed-verdict", "No mistake up to turn 4.")
    desk.page.keyboard.press("Control+z")
    expect(desk["#typing .bad"]).to_have_text(["6"])
    desk.press("The paper says so", desk[".repair"].first)
    desk.page.keyboard.press("Control+End")
    desk.page.keyboard.type("stop: time result: 1 0 0")
    assert tables(server)[1]["game"] is None
    desk.press("Hand in")
    expect(desk.table(2)).to_contain_text("The record counts")
    assert tables(server)[1]["fish"] == [1, 0, 0]
    assert "hack 1+1 b2 c2" in lines_of(server, "cup-1-2")[0]
    assert lines_of(server, "cup-1-2")[-2] == "stop: time"


def test_a_sheet_that_is_typed_up_again_is_a_correction(desk, server):
    type_up(desk, *SLIPPED[:4], "fish 2+1 b2=1s", "stop: time")
    desk.press("Hand in")
    desk.press("Type up the sheet", desk.table(2))
    desk[TEXT].fill(desk[TEXT].input_value().replace("b2=1s", "b2=2s"))
    desk.press("Hand in")
    expect(desk.table(2)).to_be_visible()
    assert tables(server)[1]["fish"] == [2, 0, 0]


def test_typing_is_held_against_the_slip_and_goes_on_without_a_network(desk, server):
    server.organiser.write("tournaments/cup", "results", table=2, points=[2, 0, 0])
    type_up(desk, *SLIPPED[:4])
    desk.shows("#typed-verdict", "turn 3")
    desk.page.context.set_offline(True)
    desk.page.keyboard.type("fish 2+1 b2=1s\nstop: time\n")
    desk.shows("#typed-verdict", "What you type is kept")
    desk.page.context.set_offline(False)
    desk.shows("#errors", "The slip says 2 0 0")
    desk.shows(".repair >> nth=0", "a catch in turn 4")
    desk.press("Hand in")
    expect(desk.table(2)).to_contain_text("Slip and record disagree")


def test_a_sheet_with_other_players_is_not_called_right(desk):
    type_up(desk, *SLIPPED[:2])
    desk[TEXT].fill("\n".join(["players: Ada, Ben, Otto", *SLIPPED[:2]]))
    desk.shows("#errors", "table 2")
    expect(desk["#typed-verdict"]).to_be_empty()


def test_a_game_that_changed_meanwhile_is_replaced_only_on_request(desk, server):
    type_up(desk, *SLIPPED[:4], "stop: time")
    start_game(server, 2, "hack 1+1 a2")
    desk.page.reload()
    desk.press("Hand in")
    desk.shows("#panel", "has changed since you began")
    assert len(lines_of(server, "cup-1-2")) == 1
    desk.answer("Replace it with this sheet")
    expect(desk.table(2)).to_contain_text("The record counts")
    assert "b2" in lines_of(server, "cup-1-2")[0]


@pytest.mark.parametrize("size", [(360, 640), (1024, 700)])
def test_equal_names_are_typed_up_in_german(server, visit, accessible, size):
    open_cup(server, ["Anna Müller", "Anna Müller", "Stern"])
    desk = Desk(visit(server.link, size=size, locale="de"))
    desk.press("Spielzettel abtippen")
    expect(desk[TEXT]).to_have_value(re.compile("^Spieler: "))
    desk.page.keyboard.insert_text("Start: c3 g7 c7\nAxt Tropfen+2 b2 schmelzen a9\nStopp: Zeit\n")
    desk.shows("#typed-verdict", "Spiel ist aus")
    accessible(desk.page)
    desk.press("Abgeben")
    desk.shows("#done", "zählt")
    assert (len(names_at(server, 1)), tables(server)[0]["fish"]) == (3, [0, 0, 0])


def test_a_scribe_repairs_an_earlier_turn_on_its_board(scribe, server):
    phone = scribe("hack 1+1 b2", "hack 1+1 g6")
    phone.roll("fish 3", 1)
    phone.dip("c2", small=1)
    phone.dip("b2")
    phone.settle()
    phone.tap("#done")
    phone.shows(".repair >> nth=0", "a hole is missing in turn 1")
    phone.tap(".repair >> nth=0 >> button")
    expect(phone["[data-name=c2].o"]).to_be_visible()
    assert lines_of(server)[0] == "1. Ada: hack 1+1 b2"
    phone.settle()
    phone.tap("#done")
    phone.answer("Save the change")
    phone.shows("#saved", "Not finished")
    phone.settle()
    phone.tap("#done")
    phone.saved()
    assert lines_of(server)[::2] == ["1. Ada: hack 1+1 b2 c2", "3. Ada: fish 3+1 c2=1s b2=0"]


def test_an_erased_name_goes_from_a_half_typed_sheet(desk, server):
    name = names_at(server, 2)[0]
    type_up(desk, SLIPPED[0], f"hack 1+1 b2 # {name}no watches")
    desk.go("Saving and erasing")
    desk["#step [name=name]"].fill(name)
    desk.page.keyboard.press("Enter")
    desk["#panel [required]"].check()
    desk.answer("Erase for good")
    desk.shows("#panel", "Erased.")
    desk.press("Close")
    desk.go("Round 1")
    desk.press("Type up the sheet", desk.table(2))
    expect(desk[TEXT]).to_have_value(re.compile(rf"players: \?, .*# {name}no watches", re.S))


def test_a_turn_that_waited_offline_is_repaired_at_its_cause(scribe, server):
    phone = scribe("hack 1+1 b2", "hack 1+1 g6")
    phone.offline()
    phone.roll("fish 3", 1)
    phone.dip("b2")
    phone.dip("c2", small=1)
    phone.tap("#done")
    phone.offline(False)
    phone.press("Mend it")
    phone.tap(".repair >> nth=0 >> button")
    expect(phone["[data-name=c2].o"]).to_be_visible()
    phone.settle()
    phone.tap("#done")
    phone.answer("Save the change")
    phone.saved()
    assert lines_of(server)[::2] == ["1. Ada: hack 1+1 b2 c2", "3. Ada: fish 3+1 b2=0 c2=1s"]


def test_the_desk_prints_a_score_sheet_for_each_table(desk, server):
    printed = desk.new_tab("Print the score sheets")
    expect(printed.locator(".page")).to_have_count(4)
    expect(printed.locator(".page").nth(2)).to_contain_text(", ".join(names_at(server, 2)))


def test_the_board_beside_a_teachers_sheet_is_large_enough_to_read(study):
    teacher = study()
    teacher.click(teacher["a[href*=sheet]"])
    teacher[TEXT].fill("players: Ada, Ben\nstart: c3 g7")
    assert teacher["#typed-board .board"].bounding_box()["height"] > 280
