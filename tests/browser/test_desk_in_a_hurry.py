"""Double clicks, reloads, a lost connection, long names and links."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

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

pytestmark = pytest.mark.slow


def choose_a_swap(server, desk):
    one, other = (it["players"][0] for it in tables(server)[:2])
    desk.press(one["label"])
    desk.press("Change the seat")
    desk["#panel [name=seat]"].select_option(f"entrant {other['entrant']}")
    return one["label"]


def test_a_change_without_a_connection_is_not_shown_as_made(server, desk):
    desk.go("Check-in")
    ada = desk.page.get_by_role("group", name="Ada")
    desk.page.context.set_offline(True)
    desk.press("Gone home", ada)
    desk.shows("#notice", "this may not have been done")
    expect(ada.locator("[aria-pressed=true]")).to_have_text("Here")
    desk.page.context.set_offline(False)
    desk.press("Gone home", ada)
    expect(ada.locator("[aria-pressed=true]")).to_have_text("Gone home")
    expect(desk["#connection"]).to_be_empty()


def test_a_slip_that_was_not_saved_says_so_and_outlasts_a_reload(server, desk):
    desk.page.context.set_offline(True)
    desk["#points-2-0"].click()
    desk.type_short_slip("4 5 6")
    expect(desk.table(2)).to_contain_text("this may not have been done")
    desk.page.context.set_offline(False)
    desk.page.reload()
    expect(desk["#points-2-2"]).to_have_value("6")
    assert tables(server)[1]["fish"] is None
    desk.press("Save the slip", desk.table(2))
    expect(desk.table(2).locator(".counts")).to_have_text(["4", "5", "6"])


def test_points_typed_over_the_dash_of_a_child_who_went_home_are_questioned(server, desk):
    gone = tables(server)[0]["players"][1]
    server.organiser.write(CUP, "presence", entrants=[gone["entrant"]], presence="withdrawn")
    expect(desk["#points-1-1"]).not_to_have_value("")
    desk["#points-1-0"].click()
    desk.type("6 18 11 -")
    desk.shows("#panel", f"Points for {gone['label']}?")
    assert tables(server)[0]["fish"] is None
    desk.answer("Save the slip")
    expect(desk["#points-2-0"]).to_be_focused()
    expect(desk.table(1).locator(".counts")).to_have_text(["6", "18", "11", "\u2013"])


def test_a_correction_that_changes_the_finalists_becomes_the_next_step(server, desk):
    hand_in_slips(server)
    last = names_at(server, 1)[3]
    server.organiser.write(CUP, "rounds", final=True)
    server.organiser.write(
        CUP, "results", round=1, table=1, points=[1, 2, 3, 9], reason="misread", corrects=True
    )
    desk.shows("#next", f"{last} would have been in the final")


def test_a_roster_that_is_being_typed_outlasts_a_look_elsewhere(server, visit):
    desk = Desk(visit(server.link))
    desk["textarea"].fill("Ada\nBen")
    desk.go("Phones and wall")
    desk.page.go_back()
    desk["[name=title]"].fill("cup")
    desk.press("Open the tournament. Children: 2")
    desk.press("Add a child")
    desk["#panel [name=name]"].fill("ada")
    desk.shows("#panel", "On the list already: Ada")
    desk.press("Cancel")
    desk.go("New tournament")
    expect(desk["textarea"]).to_have_value("")


def test_a_click_on_a_step_counts_though_the_desk_is_drawn_just_then(server, visit):
    desk = Desk(visit(server.link))
    step = desk["#steps"].get_by_role("link", name="Phones and wall")
    # Choosing no file draws the desk before the browser tells it of the new address.
    step.evaluate("""link => {
        link.click();
        document.querySelector("[name=roster]").dispatchEvent(new Event("change"));
    }""")
    expect(step).to_have_attribute("aria-current", "page")


def test_a_double_click_swaps_once(server, desk):
    moved = choose_a_swap(server, desk)
    desk.page.wait_for_timeout(420)
    desk.button("Change the seat").dblclick(delay=60)
    desk.shows("#done", f"{moved} sits at table 2")
    changes = server.organiser.get(f"{CUP}/history")["changes"]
    assert sum("swapped" in it["what"] for it in changes) == 1


def test_a_swap_whose_answer_was_lost_is_made_once(server, desk):
    moved = choose_a_swap(server, desk)
    desk.page.route("**/rounds", lambda route: (route.fetch(), route.abort()), times=1)
    desk.answer("Change the seat")
    desk.shows("#panel", "no connection, so this may not have been done")
    desk.answer("Change the seat")
    desk.shows("#done", f"{moved} sits at table 2")
    assert names_at(server, 2)[0] == moved


def test_a_seat_is_changed_while_another_table_begins(server, visit):
    open_cup(server, long_names(12))
    desk = Desk(visit(server.link))
    moved = choose_a_swap(server, desk)
    start_game(server, 3)
    desk.answer("Change the seat")
    desk.shows("#done", f"{moved} sits at table 2")


def test_a_reload_keeps_the_tournament_and_the_step(server, desk):
    open_cup(server, ["Xaver", "Yvette"], name="newer")
    desk.go("Standings")
    desk.page.reload()
    desk.shows("#standings", "Ada")
    desk["#tournaments"].select_option(index=0)
    desk.shows("#tables", "Xaver")
    desk.page.go_back()
    desk.shows("#standings", "Ada")


def test_scribe_on_an_earlier_round_opens_that_rounds_game(server, visit, desk):
    game = start_game(server, 1, "hack 1 b2")["id"]
    hand_in_slips(server)
    server.organiser.write(CUP, "rounds")
    desk.go("Round 1")
    desk.press("Scribe", desk.table(1))
    phone = visit(desk["#panel a"].get_attribute("href"))
    expect(phone.locator(".hole.o")).to_have_text(["b2"])
    assert server.organiser.get("links")["items"][0]["game"] == game


def test_enter_leads_from_slip_to_slip_while_a_scribe_writes(server, visit):
    open_cup(server, long_names(24))
    desk = Desk(visit(server.link))
    desk["#points-1-0"].click()
    desk.type("1 2 3 4 5 6")
    start_game(server, 2, "hack 1 b2")
    expect(desk.table(2)).to_contain_text("Turn 1")
    desk.type("7 8")
    desk.page.keyboard.press("Enter")  # This slip has no head.
    desk.type("1 1 1 1 2 2 2 2 3 3 3 3 4 4 4 4")
    desk.shows("#next", "Every result is in")
    fish = [[1, 2, 3, 4], [5, 6, 7, 8], *([n] * 4 for n in (1, 2, 3, 4))]
    assert [it["fish"] for it in tables(server)] == fish


@pytest.mark.parametrize(("width", "locale"), [(1024, "en"), (1024, "de"), (400, "de")])
def test_long_names_push_nothing_out_of_sight(server, visit, width, locale):
    open_cup(server, [*long_names(22), "W" * 80])
    hand_in_slips(server)
    page = visit(server.link, size=(width, 700), locale=locale)
    for step in ("round-1", "check-in", "roster", "history", "standings"):
        page.locator(f"#steps a[href$='={step}']").click()
        expect(page.locator("#step")).to_contain_text("W" * 80)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), step
    if width > 900:
        last = page.locator("#standings th").last.bounding_box()
        assert last["x"] + last["width"] <= width


def test_links_say_what_they_are_for_and_her_own_cannot_be_revoked(server, visit):
    open_cup(server)
    for _ in range(2):
        made = server.organiser.post("links", role="scribe", tournament="cup", place=2)
    desk = Desk(visit(server.link, timezone_id="Asia/Tokyo", locale="en-GB"))
    desk.go("Phones and wall")
    table, own = desk["#links li"].first, desk["#links li"].last
    local = (
        datetime.fromisoformat(made["made"]).replace(tzinfo=UTC).astimezone(ZoneInfo("Asia/Tokyo"))
    )
    expect(table).to_contain_text(re.compile(f"able 2.*{local:%H:%M}"))
    expect(own).to_contain_text("You are using it")
    expect(own.get_by_role("button")).to_have_count(0)
    desk.press("Revoke", table)
    assert len(server.organiser.get("links")["items"]) == 3
    desk.answer("Revoke")
    expect(desk["#links li"]).to_have_count(1)


def test_codes_that_reach_only_this_computer_are_announced(desk):
    desk.more("Codes for scribes")
    desk.shows("#panel", "inuit serve --network")
    expect(desk.new_tab("Print them anyway").locator("main")).to_contain_text("Table 2")


def test_a_printout_opens_its_tab_during_the_click_as_webkit_demands(desk):
    desk.page.evaluate(
        """() => {
          const open = window.open;
          window.open = (...given) => window.event?.type === "click" ? open(...given) : null;
        }"""
    )
    expect(desk.new_tab("Print the slips").locator("main")).to_contain_text("Table 2")
    desk.page.evaluate("window.open = () => null")
    desk.press("Print the seating")
    desk.shows("#panel a", "Open it in a new tab")
