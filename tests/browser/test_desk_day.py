"""A day at the desk, from the roster to the awards, and the mishaps on the way."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.desks import CUP, Desk, hand_in_slips, names_at, start_game, tables
from tests.browser.phones import PHONE, Phone, link

pytestmark = pytest.mark.slow


def test_columns_are_chosen_and_rows_unticked_without_a_flag(server, visit, accessible):
    Path("form.csv").write_text(
        "Name,Name2\nEva Berger,Lina Berger\nEva Berger,Lina Berger\n,Total: 2"
    )
    Path("3b.txt").write_text("Emre")
    desk = Desk(visit(server.link))
    desk["[name=title]"].fill("cup")
    desk["[name=roster]"].set_input_files(["form.csv", "3b.txt"])
    expect(desk["#preview [role=alert]"]).to_be_visible()
    assert "--" not in desk["body"].inner_text()
    desk["#column-0-1"].select_option("name")
    for said in ["Emre · 3b", "It is a total", "the same child twice"]:
        desk.shows("#preview", said)
    accessible(desk.page)
    desk.page.get_by_role("checkbox", name="2. Lina Berger").uncheck()
    desk.press("Open the tournament. Children: 2")
    expect(desk["#presence .name"]).to_have_text(["Emre", "Lina Berger"])


@pytest.mark.parametrize("first", ["Ada\nBen", "Name,Name2\nEva Berger,Lina Berger"])
def test_a_late_answer_about_another_roster_does_not_replace_the_preview(server, visit, first):
    Path("first.csv").write_text(first)
    Path("second.csv").write_text("Emre")
    desk, held = visit(server.link), []
    desk.route("**/rosters", lambda route: held.append(route), times=1)
    with desk.expect_request("**/rosters"):
        desk.set_input_files("[name=roster]", "first.csv")
    desk.set_input_files("[name=roster]", "second.csv")
    expect(desk.locator("#preview")).to_contain_text("Emre")
    with desk.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    desk.evaluate("fetch(location.pathname).then((it) => it.text())")  # The page catches up.
    expect(desk.locator("#preview")).to_contain_text("Emre")
    expect(desk.locator("#notice")).to_be_empty()


def test_a_small_tournament_from_upload_to_awards(server, visit, inuit, accessible):
    names = ["Ada", "Ben", "Chloé", "Dara", "Emil", "Fee", "Gus"]
    Path("roster.csv").write_text(
        "Vorname;Klasse\n" + "\n".join(f"{name};3b" for name in names), encoding="cp1252"
    )
    desk = Desk(visit(server.link))
    desk["[name=title]"].fill("cup")
    desk["[name=roster]"].set_input_files("roster.csv")
    desk.shows("#preview", "Chloé · 3b")
    desk.press("Open the tournament. Children: 7")
    desk.press("Not here", desk.page.get_by_role("group", name="Gus"))
    desk.shows("#next", "Here: 6 of 7")
    accessible(desk.page)
    desk.press("Seat round 1")
    desk.press("Scribe", desk.table(1))
    phone = Phone(visit(desk["#panel a"].get_attribute("href"), **PHONE))
    desk.press("Close")
    phone.tap("#begin")
    phone.holes("a1", "i9", "a9")
    phone.more("Stop the game")
    phone.answer("Stop the game", reason="time")
    phone.press("Count the tubs")
    phone.answer("Save")
    expect(desk.table(1)).to_contain_text("The record counts")
    desk["#points-2-0"].click()
    desk.type_short_slip("9 3 7")
    expect(desk.table(2)).to_contain_text("The slip counts")
    desk.press("Change...", desk.table(2))
    desk.press("Correct the points")
    desk["#panel .points input"].nth(1).fill("13")
    desk.answer("Correct", reason="misread")
    desk.shows("#panel", "moves from rank")
    accessible(desk.page)
    desk.press("Close")
    accessible(desk.page)
    desk.press("Seat round 2")
    phone.press("Go to it")
    expect(phone["#begin"]).to_be_visible()
    desk.more("Take back the seating")
    desk.answer("Take back")
    desk.press("End without a final")
    desk.answer("End the day")
    standings = inuit.json("tournament standings cup")["standings"]
    assert [row["points"] for row in standings] == [5, 3, 3, 3, 3, 1, 0]
    expect(desk["#standings .name"]).to_contain_text([row["name"] for row in standings])
    printed = desk.new_tab("Print the certificates")
    expect(printed.locator("main")).to_contain_text("Certificate")
    assert "Trebuchet" in printed.evaluate("getComputedStyle(document.body).fontFamily")
    for step in ("Awards", "Roster", "Phones and wall", "History", "Saving and erasing"):
        desk.go(step)
        accessible(desk.page)


def test_a_child_goes_home_and_another_joins_a_table_of_three(server, desk):
    gone = names_at(server, 1)[1]
    desk["#points-1-0"].click()
    desk.type("6 - 18 11")
    desk.shows("#step", "is here, and has no seat")
    desk.press("Gone home")
    desk.more("Add a child")
    desk.answer("Add", name="Ivo")
    desk["#panel [name=seat]"].select_option("table 2")
    desk.answer("Change the seat")
    expect(desk.table(2)).to_contain_text("Ivo")
    assert tables(server)[0]["fish"] == [6, None, 18, 11]
    desk.go("Standings")
    desk.shows("#standings", f"{gone} [withdrawn]")


def test_a_name_is_taken_off_the_list_and_another_mended_in_its_game(server, desk):
    ghost, misspelt = names_at(server, 1)[0], names_at(server, 2)[0]
    game = start_game(server, 2)["id"]
    desk.press(ghost)
    desk.press("Take off the list")
    desk.answer("Take off the list", reason="other school", by="Kim")
    expect(desk.table(1).locator(".name")).to_have_count(3)
    desk.press(misspelt)
    desk.press("Correct name, class or group")
    desk.answer("Correct", name="Zoltana", reason="typo")
    expect(desk.table(2)).to_contain_text("Zoltana")
    assert server.organiser.get(f"games/{game}")["players"][0]["name"] == "Zoltana"
    desk.go("History")
    desk.shows("#history", "Kim (organiser, link 1): other school")
    desk.press("Audit the tournament")
    desk.shows("#panel", "The audit found no fault")
    desk.shows("#panel", ghost)


def test_a_slip_at_the_wrong_table_is_taken_back(server, desk):
    desk["#points-2-0"].click()
    desk.type_short_slip("1 2 3")
    expect(desk.table(2)).to_contain_text("The slip counts")
    desk.press("Change...", desk.table(2))
    desk.press("Take the result back")
    desk.answer("Take back", reason="wrong table")
    expect(desk["#points-2-0"]).to_have_value("")
    assert not tables(server)[1]["begun"]


def test_a_scribe_who_began_too_early_follows_the_desk(server, visit, desk):
    phone = Phone(visit(link(server, "scribe", tournament="cup", place=2), **PHONE))
    phone.tap("#begin")
    phone.holes("a1", "i9", "a9")
    phone.saved()
    desk.press("Change...", desk.table(2))
    desk.press("Set the game aside")
    desk.answer("Set the game aside", reason="one is still to come")
    desk.more("Add a child")
    desk.answer("Add", name="Ivo")
    desk["#panel [name=seat]"].select_option("table 2")
    desk.answer("Change the seat")
    phone.shows("body", "set this game aside")
    phone.press("Go on")
    phone.shows("body", "Ivo")
    phone.tap("#begin")
    phone.holes("a1", "i9", "a9", "i1")
    phone.saved()
    server.organiser.write(CUP, "entrants", entrant=8, name="Zoltana", reason="typo")
    phone.shows("body", "Zoltana")
    phone.hack("b2")
    expect(desk.table(2)).to_contain_text("Turn 1")


def test_the_final_asks_first_and_can_be_taken_back(server, desk):
    hand_in_slips(server)
    desk.press("Seat the final")
    desk.press("Cancel")
    assert server.organiser.get(CUP)["rounds"] == 1
    desk.press("Seat the final")
    desk.answer("Seat the final")
    desk.shows("#steps", "Final")
    desk.more("Take back the seating")
    desk.answer("Take back")
    expect(desk.button("Seat round 2", desk["#next"])).to_be_visible()


def test_a_slip_follows_its_record_and_the_organiser_says_which_counts(server, desk, accessible):
    winner = names_at(server, 2)[0]
    head = start_game(server, 2, f"seen: {winner} 15s", "result: 15 0 0")["head"]
    expect(desk.table(2)).to_contain_text("The record counts")
    desk["#points-2-0"].click()
    desk.type(f"1 15 0 {head[:16]}")
    expect(desk.table(2).locator("td")).to_have_text(["15", "1", "0", "15", "0", "0"])
    expect(desk.table(2)).to_contain_text("The head on the slip is the record's")
    expect(desk.table(2)).to_contain_text("disagree")
    accessible(desk.page)
    desk.press("The slip counts")
    desk.answer("The slip counts", reason="all signed it")
    desk.shows("#panel", f"{winner} moves from rank 1")
    desk.press("Close")
    expect(desk.table(2).locator(".counts")).to_have_text(["1", "15", "0"])
    expect(desk["main"]).not_to_contain_text("disagree")
    desk.press("Change...", desk.table(2))
    desk.press("Take back only the slip")
    desk.answer("Take back", reason="it was table 1's")
    desk.shows("#panel", "moves from rank")
    assert (tables(server)[1]["slip"], tables(server)[1]["kind"]) == (None, "record")


def test_a_slip_that_counts_stays_while_its_record_disagrees(server, desk):
    hand_in_slips(server)
    start_game(server, 2, f"seen: {names_at(server, 2)[2]} 15s", "result: 0 0 15")
    expect(desk.table(2)).to_contain_text("For now, the slip counts")
    expect(desk.table(2).locator(".counts")).to_have_text(["9", "7", "5"])
    expect(desk["#next"]).not_to_contain_text("final")


def test_the_day_does_not_end_while_a_counted_game_says_otherwise(server, desk, inuit):
    hand_in_slips(server)
    last = names_at(server, 2)[2]
    start_game(server, 2, f"seen: {last} 15s", "result: 0 0 15")
    inuit("tournament correct cup --table 2 --counts record --reason checked")
    inuit(["correct", "cup-1-2", f"seen: {last} 14s", "--reason", "misread"])
    expect(desk.table(2)).to_contain_text("The game was reopened")
    desk.press("End without a final")
    desk.answer("End the day")
    expect(desk["body"]).to_contain_text("Round 1, table 2 must be put right first")
    assert server.organiser.get(CUP)["moment"] != "finished"


def test_certificates_are_the_days_whichever_round_was_looked_at(server, desk):
    hand_in_slips(server)
    server.organiser.write(CUP, "rounds", final=True)
    winner = names_at(server, 1)[3]
    server.organiser.write(CUP, "results", table=1, points=[1, 2, 3, 4])
    desk.go("Round 1")
    desk.go("Awards")
    first = desk.new_tab("Print the certificates").locator("section").first
    expect(first).to_contain_text(re.compile(f"{winner}.*Rank 1.*final", re.S))


def test_the_archive_the_backup_and_an_erasure(server, desk, inuit):
    hand_in_slips(server)
    desk.go("Saving and erasing")
    archive = desk.download("Save the archive without names")
    assert inuit.json(f"audit {archive}")["ok"]
    assert "Cleo" not in inuit(f"tournament standings {archive}").stdout
    backup = desk.download("Save a backup")
    assert "Cleo" in inuit(f"tournament standings cup --db {backup}").stdout
    desk["[name=name]"].fill("Cleo")
    desk.press("Show what would go")
    desk.answer("Erase for good")
    assert "Cleo" in inuit("tournament standings cup").stdout
    desk["#panel [type=checkbox]"].check()
    desk.answer("Erase for good")
    desk.shows("#panel", "Erased.")
    desk.press("Close")
    desk.go("Round 1")
    desk.shows("#tables", "Entrant 3")
    assert "Cleo" not in desk.page.content()


def test_a_single_game_is_started_and_handed_out(server, visit, accessible):
    desk = Desk(visit(server.link))
    desk.go("Single games")
    desk["[name=players]"].fill("Ada, Ben")
    desk.press("Start a game")
    expect(visit(desk["#panel a"].get_attribute("href")).locator(".board")).to_be_visible()
    desk.press("Close")
    desk.shows("#games", "Ada 0, Ben 0")
    accessible(desk.page)
