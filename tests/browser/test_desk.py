from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.phones import PHONE, Phone

pytestmark = pytest.mark.slow


def test_the_desk_says_how_rosters_were_read_and_takes_the_answer_to_a_doubt(
    server, visit, accessible
):
    Path("form.csv").write_text(
        "Name,Name2\nEva Berger,Lina Berger\nEva Berger,Lina Berger\n,Total: 2"
    )
    Path("3b.txt").write_text("Emre")
    desk = visit(server.link)
    desk.set_input_files("[name=roster]", "3b.txt")
    expect(desk.locator("#preview")).to_contain_text("Emre")
    desk.set_input_files("[name=roster]", ["form.csv", "3b.txt"])
    expect(desk.locator("#notice")).to_contain_text('--columns -,name takes "Name2"')
    expect(desk.locator("#preview")).to_be_empty()
    desk.fill("[name=columns]", "--columns -,name --columns auto")
    desk.fill("#opening [name=name]", "cup")
    for said in ["Emre · 3b", 'Name: column B "Name2"', "It is a total", "the same child twice"]:
        expect(desk.locator("#preview")).to_contain_text(said)
    accessible(desk)


@pytest.mark.parametrize("first", ["Ada\nBen", "Name,Name2\nEva Berger,Lina Berger"])
def test_a_late_answer_about_another_roster_does_not_replace_the_preview(server, visit, first):
    Path("first.csv").write_text(first)
    Path("second.csv").write_text("Emre")
    desk, held = visit(server.link), []
    desk.route("**/tournaments", lambda route: held.append(route), times=1)
    with desk.expect_request("**/tournaments"):
        desk.set_input_files("[name=roster]", "first.csv")
    desk.set_input_files("[name=roster]", "second.csv")
    expect(desk.locator("#preview")).to_contain_text("Emre")
    with desk.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    desk.evaluate("fetch(location.pathname).then((it) => it.text())")  # The page catches up.
    expect(desk.locator("#preview")).to_contain_text("Emre")
    expect(desk.locator("#notice")).to_be_empty()


def test_a_small_tournament_from_upload_to_standings(server, visit, inuit, accessible):
    Path("roster.csv").write_text(
        "Vorname;Klasse\n"
        + "\n".join(f"{name};3b" for name in ["Ada", "Ben", "Chloé", "Dara", "Emil", "Fee", "Gus"]),
        encoding="cp1252",
    )
    desk = visit(server.link)
    desk.fill("#opening [name=name]", "cup")
    desk.set_input_files("[name=roster]", "roster.csv")
    expect(desk.locator("#preview")).to_contain_text("Chloé · 3b")
    accessible(desk)
    desk.get_by_role("button", name="Open the tournament").click()
    desk.locator("#entrants").get_by_role("combobox", name="Gus").select_option("absent")
    desk.locator("#entrants").get_by_role("button", name="Fee").click()
    desk.fill("#amend [name=name]", "Fay")
    desk.fill("#amend [name=reason]", "typo")
    desk.keyboard.press("Enter")
    expect(desk.locator("#standings")).to_contain_text("Fay")
    desk.click("#seat")
    first, second = (desk.get_by_role("form", name=f"Table {number}") for number in (1, 2))

    def handed_out(button):
        button.click()
        address = desk.get_attribute("#shown[open] a", "href")
        desk.get_by_role("button", name="Close").click()
        return address

    phone, wall = (
        Phone(visit(handed_out(first.get_by_role("button", name="Scribe")), **PHONE)),
        visit(handed_out(desk.locator("#wall"))),
    )
    phone.tap("#begin")
    phone.holes("a1", "i9", "a9")
    phone.saved()
    phone.more("What is on the table")
    phone.press("open")
    phone.holes("b2")
    phone.press("Tubs")
    phone.answer("OK", small1="14")
    phone.press("Done")
    expect(wall.locator(".live .hole.o")).to_have_text(["b2"])
    for seat, points in enumerate("937"):
        second.locator(f"[name=seat{seat}]").fill(points)
    accessible(wall)
    phone.more("Stop the game")
    phone.answer("Stop the game", reason="time")
    phone.press("Count the tubs")
    phone.answer("Save", small1="14")
    expect(first).to_contain_text("record")
    second.get_by_role("button", name="Save").click()
    second.locator("[name=reason]").fill("misread")
    second.locator("[name=seat1]").fill("13")
    second.get_by_role("button", name="Correct").click()
    expect(desk.locator("#shown")).to_contain_text("moves from rank")
    desk.get_by_role("button", name="Close").click()
    standings = inuit.json("tournament standings cup")["standings"]
    assert [row["points"] for row in standings] == [5, 5, 3, 2, 2, 1, 0]
    expect(wall.locator("#standings td:nth-child(2)")).to_have_text(
        [row["name"] for row in standings]
    )
    accessible(desk)
    for button, words in [("[data-print=certificates]", "Certificate"), ("#cards", "Table 2")]:
        with desk.context.expect_page() as opened:
            desk.click(button)
        expect(opened.value.locator("main")).to_contain_text(words)
        assert "Trebuchet" in opened.value.evaluate("getComputedStyle(document.body).fontFamily")
    desk.click("#seat")
    phone.press("Go to it")
    expect(phone["#begin"]).to_be_visible()
