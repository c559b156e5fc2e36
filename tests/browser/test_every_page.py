"""Watching, many tabs, errors and revoked links."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import link

pytestmark = pytest.mark.slow


def addresses(server, game):
    """Each page, with a link of its own."""
    server.organiser.post("plays", name="p", seats=[{"name": "Zoltana"}, {"bot": "random"}])
    return [
        link(server, "organiser"),
        link(server, "scribe", tournament="cup", place=1),
        link(server, "seat", game="p", place=0),
        link(server, "watcher", game=game),
        link(server, "watcher", tournament="cup"),
    ]


def test_a_watcher_fetches_the_game_once_and_then_listens(server, visit, cup):
    page = visit("about:blank")
    with page.expect_request(lambda it: "/events" in it.url):
        page.goto(link(server, "watcher", game=cup))
    assert sum(it.endswith("/frames") for it in page.requests) == 1


def test_a_watcher_who_comes_back_follows_the_game_again(server, visit, cup):
    def turn(line="skip"):
        server.organiser.write(f"games/{cup}", "turns", line=line)

    turn()
    page = visit(link(server, "watcher", game=cup, anonymous=True))
    where = page.locator("#where")
    expect(where).to_have_text("Turn 1")
    left_at = page.url
    page.goto("about:blank")
    turn()
    page.goto(left_at)
    expect(where).to_have_text("Turn 2")
    page.click("#back")
    turn()
    expect(page.locator("#turns li")).to_have_count(4)
    expect(where).to_have_text("Turn 1")
    page.get_by_role("button", name="Follow the game").click()
    turn("hack 1 a1 ! long arms")
    expect(page.locator("#remarks")).to_have_text("Ruling: hidden")


def test_any_number_of_tabs_stays_live(server, visit, cup):
    desk, table, _, watch, wall = addresses(server, cup)
    first = visit(desk)
    tabs = [visit(it, beside=first) for it in [*[table] * 3, *[watch] * 4, wall]]
    for tab in tabs:
        expect(tab.locator(".board")).to_be_visible()
    server.organiser.write(f"games/{cup}", "turns", line="hack 1 b2")
    for tab in tabs:
        expect(tab.locator(".hole.o")).to_have_text(["b2"])
    expect(first.locator("#tables")).to_contain_text("Turn 1")


def test_a_revoked_page_clears_its_names(server, visit, cup):
    pages = [visit(it) for it in addresses(server, cup)]
    for page in pages:
        expect(page.locator("body")).to_contain_text("Zoltana")
    for made in server.organiser.get("links")["items"][: len(pages)]:
        server.organiser.request("DELETE", f"links/{made['number']}")
    for page in pages:
        expect(page.locator("main")).to_contain_text("it may have been revoked")
        assert "Zoltana" not in page.content()


def test_a_scripts_error_is_shown_as_one(server, visit, cup):
    for address in addresses(server, cup):
        page = visit("about:blank")
        page.add_init_script("Element.prototype.replaceChildren = () => { throw Error('a bug') }")
        page.goto(address)
        expect(page.locator("#alarm")).to_contain_text("a bug")
        assert "No connection" not in page.inner_text("body")
        page.close()
    visit.errors.clear()


def test_a_module_that_cannot_be_loaded_is_an_error_too(server, visit, cup):
    page = visit("about:blank")
    page.route("**/sender.js", lambda route: route.abort())
    page.goto(link(server, "scribe", game=cup))
    expect(page.locator("#alarm")).to_be_visible()
