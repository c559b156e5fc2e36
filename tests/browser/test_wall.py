"""The wall follows the day, and cuts no name."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desks import CUP, hand_in_slips, long_names, names_at, open_cup, start_game
from tests.browser.phones import link

pytestmark = pytest.mark.slow

# Each name that is shown: its size, and whether all its letters lie in its own row and on the screen.
NAMES = """() => [...document.querySelectorAll("#shown .name")].map((name) => {
  const letters = document.createRange();
  letters.selectNodeContents(name);
  const own = letters.getBoundingClientRect();
  const around = [name.closest("li"), name.closest("article, ol"), name.closest("#room")];
  const size = parseFloat(getComputedStyle(name).fontSize);
  const isWhole = around.map((it) => it.getBoundingClientRect()).every((box) =>
    own.left >= box.left - 1 && own.right <= box.right + 1 &&
    own.top >= box.top - size / 5 && own.bottom <= box.bottom + size / 5);
  return {text: name.textContent, size, isWhole};
})"""


def open_wall(server, visit, size=(1920, 1080), **scope):
    wall = visit("about:blank", size=size)
    wall.clock.install()
    wall.goto(link(server, "watcher", tournament="cup", **scope))
    return wall


def once_round(wall):
    """Every name on every page, and the seconds that they take to come round."""
    wall.clock.pause_at(wall.evaluate("Date.now()") / 1000 + 2)
    pages, seconds = {}, 0
    count = int(re.sub(".* ", "", wall.inner_text("#page")) or 1)
    while len(pages) < count:
        pages[wall.inner_text("#page")] = wall.evaluate(NAMES)
        wall.clock.run_for(1000)
        seconds += 1
        assert seconds < 200
    wall.clock.resume()
    return [name for page in pages.values() for name in page], seconds


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
@pytest.mark.parametrize("count", [23, 120])
def test_no_long_name_is_cut_or_small_at_any_moment(server, visit, count, size):
    labels = sorted(it["label"] for it in open_cup(server, long_names(count))["entrants"])
    assert len(set(labels)) == count
    wall = open_wall(server, visit, size)

    def check(heading, wanted):
        expect(wall.locator("#heading")).to_have_text(heading)
        names, seconds = once_round(wall)
        assert sorted({it["text"] for it in names}) == sorted(wanted)
        assert [it for it in names if not it["isWhole"] or it["size"] < 0.029 * size[1]] == []
        return seconds

    assert check("Round 1: find your table", labels) <= 36
    for table in range(1, 6):
        start_game(server, table)
    server.organiser.write(CUP, "clock", minutes=200)
    expect(wall.locator("#clock")).to_contain_text(":")
    check("Round 1", [name for table in range(1, 6) for name in names_at(server, table)])
    hand_in_slips(server)
    check("Standings after round 1", labels)
    server.organiser.write(CUP, "end")
    check("The winners", labels)


def test_the_wall_shows_what_each_moment_needs(server, visit, accessible):
    open_cup(
        server,
        ["Name,Group", *(f"Child {n},U{8 + n % 2 * 2}" for n in range(12))],
        groups_separate=True,
    )
    wall = open_wall(server, visit)
    start_game(server, 1, "hack 1 b2")
    row = wall.locator("#shown li").filter(has_text=re.compile(f"^{names_at(server, 3)[0]}3$"))
    expect(row).to_be_visible()  # One quick table leaves the others their seats.
    accessible(wall)
    server.organiser.write(CUP, "clock", minutes=1)
    expect(wall.locator(".hole.o")).to_have_text(["b2"])
    expect(wall.locator("#clock")).to_have_text(re.compile(r"[01]:\d\d"))
    accessible(wall)
    wall.clock.fast_forward(61_000)
    expect(wall.locator("#clock")).to_have_text("Time is up")
    hand_in_slips(server)
    for page, group in enumerate(["U8", "U10"], 1):
        expect(wall.locator("#heading")).to_have_text(f"Standings after round 1: {group}")
        expect(wall.locator("#page")).to_have_text(f"Page {page} of 2")
        expect(wall.locator(".before").first).to_have_text("1")
        wall.clock.fast_forward(10_000)
    server.organiser.write(CUP, "rounds", final=True)
    winners = names_at(server, 1)[:3]
    hand_in_slips(server)
    expect(wall.locator("#heading")).to_have_text("The winners: U8")
    expect(wall.locator("#shown .name")).to_have_text(winners)
    accessible(wall)


def test_a_wall_that_hides_names_still_tells_children_apart(server, visit):
    open_cup(server)
    wall = open_wall(server, visit, anonymous=True)
    expect(wall.locator("#shown .name")).to_have_text([f"Entrant {n}" for n in range(1, 8)])
