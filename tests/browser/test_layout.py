"""What must be in sight together, and what a line of news may not cover or move."""

import contextlib

import pytest
from playwright.sync_api import expect

from tests.browser.boxes import Owner, editor_of
from tests.browser.desks import Desk, long_names, open_cup
from tests.browser.phones import Phone, link
from tests.browser.teachers import Teacher

pytestmark = pytest.mark.slow

PHONE, ON_ITS_SIDE, LAPTOP = (360, 560), (640, 360), (1280, 720)
NAMES = long_names(6)[:4]
NEWS = "Keine Verbindung. Vielleicht ist das nicht angekommen. Bitte versuche es noch einmal."

SAY = """([id, text]) => {
  const bar = document.getElementById(id);
  if (id === "alarm") bar.hidden = !text;
  (bar.querySelector("small") ?? bar).textContent = text;
}"""
CONTROLS = """[...(document.querySelector("#backdrop:not([hidden])") ?? document)
  .querySelectorAll("a, button, input, select, textarea, summary, [role=button]")]
  .filter((it) => it.checkVisibility() && !it.closest(".unseen"))"""
PLACES = f"""() => {CONTROLS}.map((it) => {{
  const {{ x, y }} = it.getBoundingClientRect();
  return [it.id || it.dataset.name || it.textContent, Math.round(x), Math.round(y)];
}})"""
# A bar is an edge of the window, so a control counts as covered if scrolling does not free it.
COVERED = f"""(id) => {CONTROLS}.filter((it) => {{
  it.scrollIntoView({{ block: "center" }});
  const [a, b] = [it, document.getElementById(id)].map((it) => it.getBoundingClientRect());
  return a.top < b.bottom - 1 && b.top < a.bottom - 1 && a.left < b.right && b.left < a.right;
}}).map((it) => it.id || it.textContent)"""
IS_SEEN = """(id) => [0, 150, 1e5].every((down) => {
  scrollTo(0, down);
  const bar = document.getElementById(id);
  const { x, top, bottom, width } = bar.getBoundingClientRect();
  const isOnTop = (y) => bar.contains(document.elementFromPoint(x + width / 2, y));
  return isOnTop(top + 2) && isOnTop(bottom - 2) && bar.scrollHeight <= bar.clientHeight;
})"""


@contextlib.contextmanager
def all_answered(page):
    """Waits at the end until the page has no request under way."""
    under_way = set()
    page.on("request", lambda request: under_way.add(request))
    for ending in ("requestfinished", "requestfailed"):
        page.on(ending, lambda request: under_way.discard(request))
    yield
    for _ in range(100):
        was_busy = bool(under_way)
        page.wait_for_timeout(100)
        if not (was_busy or under_way):
            return
    pytest.fail(f"Never answered: {under_way}")


def says(page, bars, *, moves_nothing=True):
    """Each bar in turn is seen wherever the page is scrolled to, and covers nothing."""
    for bar in bars.split():
        page.evaluate("scrollTo(0, 0)")
        before = page.evaluate(PLACES)
        page.evaluate(SAY, [bar, "TypeError: a bug" if bar == "alarm" else NEWS])
        assert not moves_nothing or page.evaluate(PLACES) == before, bar
        assert page.evaluate(IS_SEEN, bar), bar
        assert page.evaluate(COVERED, bar) == [], bar
        page.evaluate(SAY, [bar, ""])


def begin_game(server):
    sheet = [f"players: {', '.join(NAMES)}", "start: c3 g7 c7 g3", "hack 1 b2", "skip"]
    server.organiser.post("games", name="g", sheet="\n".join(sheet))


def watcher(server, visit, size, locale="de"):
    begin_game(server)
    page = visit(link(server, "watcher", game="g"), size=size, locale=locale)
    expect(page.locator(".score").last).to_contain_text("0")
    return page


@pytest.mark.parametrize("locale", ["en", "de"])
@pytest.mark.parametrize("size", [PHONE, (390, 660), ON_ITS_SIDE], ids=str)
def test_a_watcher_sees_the_score_with_the_board(server, visit, accessible, size, locale):
    page = watcher(server, visit, size, locale)
    for part in (".board", ".tubs"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.999, timeout=2000)
    assert page.locator(".board").bounding_box()["height"] > 200
    accessible(page)


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=str)
def test_no_bar_covers_the_watchers_buttons(server, visit, size):
    page = watcher(server, visit, size)
    page.click("#back")
    expect(page.locator("#live")).to_be_in_viewport(ratio=0.999)
    says(page, "notice alarm")


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=str)
def test_no_bar_covers_the_desk_or_its_panel(server, visit, size):
    open_cup(server, long_names(16))
    desk = Desk(visit(server.link, size=size))
    expect(desk.table(4)).to_be_visible()
    says(desk.page, "notice done connection alarm")
    desk["button.name"].first.click()
    expect(desk["#panel"]).to_be_visible()
    says(desk.page, "notice done connection alarm", moves_nothing=size == LAPTOP)


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=str)
def test_no_bar_covers_the_editor(server, visit, size):
    owner = Owner(visit(editor_of(server), size=size))
    with all_answered(owner.page):  # Each answer empties the bar for the connection.
        owner.begin_with_rows(4, 3)
        owner.go("Floes")
    says(owner.page, "notice done connection alarm", moves_nothing=size == LAPTOP)
    owner.page.evaluate("scrollTo(0, 0)")
    owner.page.evaluate(SAY, ["notice", NEWS])
    if size == PHONE:
        card, bar = (owner[it].last.bounding_box() for it in (".bench > .card", "#notice"))
        assert card["y"] + card["height"] <= bar["y"]


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=str)
def test_no_bar_covers_the_study_page(server, visit, size):
    teacher = Teacher(visit(server.link.replace("/organiser", "/study"), size=size))
    expect(teacher["#built-in button"]).to_have_count(3)
    says(teacher.page, "notice done alarm")
    teacher.press("Lesson 2: the weather")
    expect(teacher["#turns li"].first).to_be_attached()
    says(teacher.page, "notice done alarm")
    teacher.press("More")
    says(teacher.page, "notice done alarm", moves_nothing=size == LAPTOP)


@pytest.mark.parametrize("size", [PHONE, ON_ITS_SIDE], ids=str)
@pytest.mark.parametrize("role", ["scribe", "seat"])
def test_at_a_table_only_the_board_gives_way_to_a_bar(server, visit, role, size):
    if role == "scribe":
        begin_game(server)
        address = link(server, role, game="g")
    else:
        server.organiser.post("plays", name="g", seats=[{"name": it} for it in NAMES])
        address = link(server, role, game="g", place=0) + "&from=study"
    phone = Phone(visit(address, size=size, locale="de", has_touch=True, is_mobile=True))
    expect(phone[".board"]).to_be_visible()
    if role == "scribe":
        phone.roll("choose 2", "drop")
    phone.settle()
    says(phone.page, "notice alarm", moves_nothing=False)
    height = phone.page.evaluate("document.body.scrollHeight")
    for bar in ("notice", "alarm"):
        buttons = phone["#controls"].locator("button")
        before = [it.bounding_box() for it in buttons.all()]
        phone.page.evaluate(SAY, [bar, NEWS])
        assert phone.page.evaluate("document.body.scrollHeight") == height
        assert [it.bounding_box() for it in buttons.all()] == before
        phone.page.evaluate(SAY, [bar, ""])
    if role == "scribe":
        phone.tap("#more")
        expect(phone["#panel"]).to_be_visible()
        says(phone.page, "notice alarm", moves_nothing=False)


def test_the_alarm_does_not_hide_a_notice(desk):
    for bar in ("alarm", "notice"):
        desk.page.evaluate(SAY, [bar, NEWS])
    assert [desk.page.evaluate(IS_SEEN, it) for it in ("alarm", "notice")] == [True, True]
