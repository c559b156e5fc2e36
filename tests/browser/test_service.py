import os
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from inuit.game.sheets.reader import read_sheet
from inuit.game.sheets.writer import write_sheet
from inuit.rules.actions import VERBS
from tests.browser.seeing import essentials, shown
from tests.serving import Server
from tests.stories import REPLAYS, position_json

pytestmark = pytest.mark.slow

PHONE = {"size": (390, 760), "has_touch": True, "is_mobile": True}
SAMPLE = read_sheet((REPLAYS / "game.txt").read_text(encoding="utf-8"))


def link(server, role, **scope):
    return server.organiser.post("links", role=role, **scope)["url"]


def tap_turn(page, entry):
    roll = entry.roll
    page.tap(f'#white [data-face="{roll.symbol} {roll.white}"]')
    page.tap(f'#blue [data-face="{roll.sign or roll.blue}"]')
    for action in entry.actions:
        page.tap(f"[data-verb={VERBS[type(action)]}]")
        page.tap(f"[data-name={action.hole}]")
        if catch := getattr(action, "catch", None):
            page.tap(f'[data-catch="{catch.big}b{catch.small}s"]')
    page.tap("#done")


def tap_start(page, *holes):
    for hole in holes:
        page.tap(f"[data-name={hole}][role=button]")
    page.tap("#done")
    saved(page)


def saved(page):
    expect(page.locator("#saved")).to_have_text("All saved")


def answer(page, choice, **fields):
    page.tap("#more")
    page.get_by_role("button", name=choice, exact=True).tap()
    for name, value in fields.items():
        page.fill(f"dialog[open] [name={name}]", value)
    if fields:
        page.locator("dialog[open]").get_by_role("button", name="OK").tap()


def test_a_whole_game_is_tapped_in_through_a_dropped_connection_and_a_crash(
    server, visit, inuit, accessible
):
    server.organiser.post(
        "games", name="g", sheet="title: A generated sample game\nplayers: Ada, Ben, Chloé"
    )
    phone, wall = (
        visit(link(server, "scribe", game="g"), **PHONE),
        visit(link(server, "watcher", game="g")),
    )
    tap_start(phone, "e3", "e2", "e5")
    for stage in SAMPLE.turns:
        if stage.turn == 10:
            phone.context.set_offline(True)
        if stage.turn == 20:
            server.stop(signal.SIGKILL)
        if stage.turn == 30:  # The turn arrives, but its answer is lost.
            phone.route("**/turns", lambda route: (route.fetch(), route.abort()), times=1)
        tap_turn(phone, stage.entry)
        if stage.turn in (10, 11, 20, 21):
            expect(phone.locator("#saved")).to_have_text(f"Not saved yet: {stage.turn % 10 + 1}")
        if stage.turn == 11:
            phone.route("**/turns", lambda route: route.abort())
            phone.context.set_offline(False)
            phone.reload()
            expect(phone.locator("#saved")).to_have_text("Not saved yet: 2")
            phone.unroute("**/turns")
        if stage.turn == 21:
            server.start()
        if stage.turn not in (10, 20):
            saved(phone)
            expect(wall.locator("#where")).to_have_text(f"Turn {stage.turn}")
            expected = essentials(position_json(SAMPLE, stage.turn))
            assert shown(wall, SAMPLE.rules) == shown(phone, SAMPLE.rules) == expected
    phone.tap("#declare")
    for seat, points in enumerate(SAMPLE.points):
        phone.fill(f"dialog[open] [name=seat{seat}]", str(points))
    phone.keyboard.press("Enter")
    saved(phone)
    assert inuit("export g --format sheet").stdout == write_sheet(SAMPLE)
    assert inuit.json(f"audit g --strict --head '{phone.inner_text('#head')[6:]}'")["ok"]
    accessible(wall)


def test_lit_holes_a_ruling_undo_a_gap_and_a_sighting(server, visit, inuit, accessible):
    server.organiser.post("games", name="g", sheet="players: <img src=x>, Ben\nstart: a1 i9")
    phone = visit(link(server, "scribe", game="g"), **PHONE)
    phone.tap('[data-face="hack 2"]')
    accessible(phone)
    phone.tap('[data-face="1"]')
    expect(phone.locator(".hole.allowed")).to_have_text(["b1", "a2", "b2"])
    phone.tap("[data-name=e5]")
    phone.reload()
    phone.tap("#done")
    expect(phone.locator("#refusal")).to_contain_text("e5 is not next to <img src=x>")
    accessible(phone)
    phone.fill("#refused [name=ruling]", "long arms")
    phone.get_by_role("button", name="Send again").tap()
    for choice in ("Turn not played", "Undo the last line", "Turn not seen"):
        answer(phone, choice)
    answer(phone, "What is on the table", seat1="h8 1b", open="h9")
    saved(phone)
    assert inuit("export g --format sheet").stdout.splitlines()[3:] == [
        "1. <img src=x>: hack 2+1 e5 ! long arms",
        "2. Ben: unseen",
        "seen: Ben h8 1b; open h9",
    ]
    assert phone.locator("img").count() == 0


def test_a_watcher_forks_and_plays_on_against_bots(server, visit, inuit, sample, accessible):
    inuit("import game.jsonl")
    page = visit(link(server, "watcher", game="game", anonymous=True) + "&turn=36")
    expect(page.locator("#where")).to_have_text("Turn 36")
    page.click("#fork")
    expect(page.locator("#state")).to_contain_text("Red has rolled")
    accessible(page)
    while "over" not in page.inner_text("#state"):
        before, lit = page.inner_text("main"), page.locator(".hole[role=button]")
        with page.expect_response("**/actions"):
            (lit.first if lit.count() else page.locator("#done")).click()
        expect(page.locator("main")).not_to_have_text(before, use_inner_text=True)
    assert [(it["ok"], it["findings"]) for it in inuit.json_lines("audit --all")] == [
        (True, [])
    ] * 2


WITH_NO_TIME_TO_SPARE = """
from inuit.budget import Budget
from inuit.cli.main import run
Budget.is_running_low = True
run()
"""


def test_the_playing_page_goes_on_when_bots_have_used_up_a_request(visit):
    server = Server(os.environ["INUIT_DB"])
    server.command[1:3] = ["-c", WITH_NO_TIME_TO_SPARE]
    with server:
        seats = [{"bot": "greedy"}, {"bot": "greedy"}, {"name": "Ada"}]
        server.organiser.post("plays", name="g", seats=seats, seed=1)
        page = visit(link(server, "seat", game="g", place=2))
        page.locator(".hole[role=button]").first.click()
        expect(page.locator("#state")).to_contain_text("Ada has rolled")
        page.close()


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
        visit(handed_out(first.get_by_role("button", name="Scribe")), **PHONE),
        visit(handed_out(desk.locator("#wall"))),
    )
    phone.tap("#begin")
    tap_start(phone, "a1", "i9", "a9")
    answer(phone, "What is on the table", seat1="14s", open="b2")
    expect(wall.locator(".live .hole.o")).to_have_text(["b2"])
    for seat, points in enumerate("937"):
        second.locator(f"[name=seat{seat}]").fill(points)
    accessible(wall)
    answer(phone, "Stop the game", reason="time")
    phone.tap("#declare")
    for seat, points in enumerate(["0", "14", "0"]):
        phone.fill(f"dialog[open] [name=seat{seat}]", points)
    phone.keyboard.press("Enter")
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
    expect(phone.locator("#begin")).to_be_visible()
