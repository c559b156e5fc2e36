"""A child plays against the program."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.phones import PHONE, Phone, lines_of, link
from tests.serving import Server

pytestmark = pytest.mark.slow

HACKS_FIRST = 0
"""With this seed, the first turn has the axe and no weather."""


@pytest.fixture
def child(server, visit):
    """Ada, who has placed her figure and rolled."""
    seats = [{"name": "Ada"}, {"bot": "greedy"}]
    server.organiser.post("plays", name="g", seats=seats, seed=HACKS_FIRST)
    phone = Phone(visit(link(server, "seat", game="g", place=0), **PHONE))
    phone.shows("#prompt", "Tap a yellow hole to put your figure there.")
    phone.holes("e5")
    phone.press("Roll the dice")
    phone.shows("#state", "Your turn, Ada!")
    phone.shows("#prompt", "Tap a yellow hole to hack it open.")
    return phone


def play_to_the_end(phone):
    while (phase := phone["#main"].get_attribute("data-phase")) != "over":
        lit = phone[".hole.allowed"]
        target = {"roll": phone["#roll"], "watch": phone["#faster"]}.get(phase, lit.first)
        phone.fits()
        target.dispatch_event("click")
        expect(phone[".hole.unsaved"]).to_have_count(0)


def test_the_end_of_a_turn_is_announced_and_the_others_moves_are_shown(server, child, accessible):
    accessible(child.page)
    child.holes("d4")
    expect(child[".hole.o"]).to_have_text(["d4"])
    child.tap("#done", twice=True)
    child.shows("#state", "Your turn is over.")
    expect(child[".hole.o"]).to_have_text(["d4"])
    child.shows("#told", "Robot rolls")
    expect(child[".dice"]).to_be_visible()
    expect(child["#roll"]).to_be_visible()
    expect(child["#done"]).to_be_disabled()
    assert server.organiser.get("games/g")["turn"] == 2


def test_quick_taps_on_a_slow_network_all_count_and_none_reaches_the_next_turn(server, child):
    held, dots = [], server.organiser.get("games/g")["legal"]["dots_left"]
    holes = ["d4", "e4", "f4", "d5", "f5", "d6", "e6"][: dots + 1]
    child.page.route("**/actions", lambda route: held.append(route), times=1)
    child.holes(*holes)
    child.tap("#done")
    held[0].continue_()
    expect(child["#roll"]).to_be_visible()
    first, _, third = lines_of(server)
    assert (first.split()[4:], third[-3:]) == (holes[:dots], "...")
    expect(child["#notice"]).to_be_empty()


def test_a_tap_on_a_figure_and_an_unused_roll_throw_nothing_away(server, child):
    before = lines_of(server)
    child.tap("[data-name=e5]")
    child.shows("#told", "Only the yellow holes")
    child.tap("#done")
    child.answer("No")
    assert lines_of(server) == before


def test_undo_brings_back_the_same_roll(server, child):
    before = lines_of(server)
    child.holes("d4", off=(-20, -20))
    expect(child[".hole.o"]).to_have_text(["d4"])
    child.tap("#done")
    child.shows("#state", "Your turn is over.")
    child.undo_turn()
    child.shows("#prompt", "Tap a yellow hole to hack it open.")
    expect(child[".hole.o"]).to_have_count(0)
    assert lines_of(server) == before


def test_a_watcher_forks_and_plays_to_an_ending(server, visit, inuit, sample, accessible):
    inuit("import game.jsonl")
    page = visit(link(server, "watcher", game="game", anonymous=True) + "&turn=36", **PHONE)
    expect(page.locator("#where")).to_have_text("Turn 36")
    page.tap("#fork")
    child = Phone(page)
    child.shows("#state", "Your turn, Red!")
    play_to_the_end(child)
    child.shows("#verdict", "win")
    expect(child[".ranking li"]).to_have_count(3)
    accessible(page)
    assert [it["findings"] for it in inuit.json_lines("audit --all")] == [[], []]
    page.get_by_role("link", name="Watch the game again").tap()
    expect(page.locator("#where")).to_have_text("Start")


WITH_NO_TIME_TO_SPARE = """
from inuit.base.budget import Budget
from inuit.cli.main import run
Budget.is_running_low = True
run()
"""


def test_the_page_goes_on_when_bots_have_used_up_a_request(visit):
    server = Server(os.environ["INUIT_DB"])
    server.command[1:3] = ["-c", WITH_NO_TIME_TO_SPARE]
    with server:
        seats = [{"bot": "greedy"}, {"bot": "greedy"}, {"name": "Ada"}]
        server.organiser.post("plays", name="g", seats=seats, seed=1)
        page = visit(link(server, "seat", game="g", place=2))
        page.locator(".hole[role=button]").first.click()
        expect(page.locator("#roll")).to_be_visible()
        page.close()


def test_play_again_leads_to_a_new_game_in_the_same_seat(server, child):
    server.organiser.write("games/g", "actions", line="stop: lunch")
    child.press("Play again")
    child.shows("#prompt", "Tap a yellow hole to put your figure there.")
    child.holes("e5")
    child.shows("#state", "Your turn, Ada!")
    games = server.organiser.get("games")["items"]
    assert [[it["name"] for it in game["players"]] for game in games] == [["Ada", "Robot"]] * 2
