import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from inuit.game.sheets.writer import write_sheet
from tests.browser.seeing import essentials, shown
from tests.stories import REPLAYS, RULESETS, random_game

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def lesson(inuit, visit):
    def make(arguments, address="", **options):
        inuit(f"replay {arguments} --html lesson.html --force")
        return visit(Path("lesson.html").resolve().as_uri() + address, offline=True, **options)

    return make


def where(page):
    return page.locator("#where").inner_text()


@pytest.mark.parametrize("source", ["game", "gap", "ring", "hex"])
def test_every_step_shows_the_position_that_replay_gives(inuit, lesson, source):
    rules = RULESETS.get(source, RULESETS["standard"])
    text = (
        write_sheet(random_game(1, rules))
        if source in RULESETS
        else (REPLAYS / f"{source}.txt").read_text(encoding="utf-8")
    )
    turns = inuit.json("record g.jsonl --from -", stdin=text)["turn"]
    page, seen = lesson("g.jsonl"), {}
    while True:
        seen[int(re.search(r"turn=(\d+)", page.url)[1])] = shown(page, rules)
        if page.get_attribute("#next", "aria-disabled") == "true":
            break
        before = page.url
        page.keyboard.press("ArrowRight")
        page.wait_for_url(lambda url, before=before: url != before)
    assert seen == {
        turn: essentials(inuit.json(f"replay g.jsonl --turn {turn}")) for turn in range(turns + 1)
    }
    assert all(url.startswith(("file:", "data:")) for url in page.requests)


def test_keys_clicker_buttons_slider_list_chart_and_address(lesson, sample):
    page = lesson("game.jsonl")
    for key, expected in [
        ("PageDown", "Turn 1"),
        ("Space", "Turn 2"),
        ("PageUp", "Turn 1"),
        ("End", "Turn 41"),
        ("Home", "Start"),
    ]:
        page.keyboard.press(key)
        assert where(page) == expected
    page.fill("#slider", "12")
    page.click("#back")
    assert where(page) == "Turn 11"
    page.locator("#turns button").nth(7).click()
    page.click("#by-action")
    page.click("#next")
    page.click("#next")
    page.reload()
    assert (where(page), page.inner_text("#say")) == (
        "Turn 8",
        "Ben catches 2 big and 1 small fish at d1.",
    )
    chart = page.locator("#points")
    chart.click(position={"x": chart.bounding_box()["width"] - 14, "y": 20})
    assert where(page) == "Turn 41"


def test_touch_and_autoplay(lesson, sample):
    page = lesson("game.jsonl", size=(390, 800), has_touch=True, is_mobile=True)
    page.tap("#next")
    fingers, y = (
        page.context.new_cdp_session(page),
        page.locator(".board").bounding_box()["y"] + 100,
    )
    for kind, x in [
        ("touchStart", 300),
        ("touchMove", 200),
        ("touchMove", 100),
        ("touchEnd", None),
    ]:
        fingers.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": x, "y": y}] if x else []},
        )
    expect(page.locator("#where")).to_have_text("Turn 2")
    page.click("#auto")
    expect(page.locator("#where")).to_have_text("Turn 3")


def test_what_would_you_do_hides_the_turn_until_it_is_revealed(inuit, lesson, accessible):
    inuit.record("g.jsonl", "start: a1 i9", "hack 1 b2 # the middle one")
    page = lesson("g.jsonl")
    page.click("#quiz")
    page.click("#next")
    assert not re.search("hacks b2|middle", page.inner_text("body"))
    assert shown(page, RULESETS["standard"])["open"] == []
    page.click("[data-name=e5]")
    page.click("#allowed")
    names = "holes => holes.map(it => it.dataset.name)"
    assert page.eval_on_selector_all(".pointed", names) == ["e5"]
    assert page.eval_on_selector_all(".hole.allowed", names) == ["b1", "a2", "b2"]
    accessible(page)
    page.get_by_role("button", name="Reveal").click()
    assert "Ada hacks b2.\n\nNote: the middle one" in page.inner_text(".telling")


def test_nothing_gives_away_the_ending(lesson):
    page = lesson(f"'{REPLAYS / 'luck-or-choice.jsonl'}' --review", "#turn=5")
    assert not re.search(r"wins\.|is over|18 points", page.inner_text("main"))
    assert page.get_attribute("#chances path", "d").count(",") == 6
    page.click("#next")
    assert "Ben wins." in page.inner_text("#remarks")


def test_a_fork_is_a_branch_with_a_way_back(inuit, lesson, sample):
    inuit("fork game.jsonl other.jsonl --redo 1")
    inuit("record other.jsonl", stdin="d4")
    page = lesson("game.jsonl --branch other.jsonl", "#turn=1")
    page.click("#branches button")
    page.reload()
    assert shown(page, RULESETS["standard"])["open"] == ["d4"]
    page.click("#home")
    assert shown(page, RULESETS["standard"])["open"] == ["d2", "f2", "d3", "f3"]


@pytest.mark.parametrize(("motion", "steps"), [("no-preference", [4]), ("reduce", [])])
def test_the_figure_walks_its_path_unless_motion_is_reduced(inuit, lesson, motion, steps):
    inuit.record("g.jsonl", "start: a1 i9", "move 3 a2-b2-c2")
    page = lesson("g.jsonl", reduced_motion=motion)
    walk = "() => { document.querySelector('#next').click(); return document.querySelector('.figure').getAnimations().map(it => it.effect.getKeyframes().length) }"
    assert page.evaluate(walk) == steps


@pytest.mark.parametrize(
    ("size", "lang"), [((1280, 720), "en"), ((820, 1180), "en"), ((360, 740), "de")]
)
def test_axe_finds_no_violation(lesson, sample, accessible, size, lang):
    accessible(lesson(f"game.jsonl --lang {lang}", "#turn=22", size=size))


def test_hostile_text_stays_text(inuit, lesson):
    inuit.record(
        "g.jsonl",
        f"title: {HOSTILE}",
        "start: a1 i9",
        f"skip # {HOSTILE}",
        players=f"{HOSTILE}, Ben",
    )
    page = lesson("g.jsonl", "#turn=1")
    assert page.inner_text("#say") == f"{HOSTILE} skips a turn."
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    ("command", "pages"),
    [
        ("worksheet game.jsonl --turn 8 --turn 22 --lang de", 2),
        ("score-sheet --lang de", 2),
        ("board", 1),
    ],
)
def test_printouts_fit_their_pages(inuit, visit, accessible, sample, paper, command, pages):
    inuit(f"print {command} -o page.html")
    page = visit(Path("page.html").resolve().as_uri())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages
