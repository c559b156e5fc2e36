import itertools
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from inuit.features.study.built_in import LESSONS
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


def test_a_fork_of_a_fork_is_offered_only_on_its_own_parent(inuit, lesson, sample):
    inuit("fork game.jsonl a.jsonl --redo 1")
    inuit("record a.jsonl", stdin="d4\nskip")
    inuit("fork a.jsonl b.jsonl --turn 1")
    inuit("record b.jsonl", stdin="unseen")
    page = lesson("game.jsonl --branch a.jsonl --branch b.jsonl", "#turn=1")
    page.locator("#branches button").click()
    page.click("#next")
    expect(page.locator("#branches button")).to_have_text(["What if? (2)", "Back to the game"])


def test_no_way_to_a_later_turn_gives_its_answer_away_and_its_question_comes_first(inuit, lesson):
    inuit("lessons weather")
    page = lesson("weather.jsonl", "#quiz=1")
    page.locator("#turns button").nth(3).click()
    assert "melts" not in page.inner_text("main")
    page.click("#allowed")
    expect(page.locator(".hole.allowed")).to_have_text(["b2", "c2", "d2"])
    page.click("[data-verb=melt]")
    assert (page.locator(".hole.allowed").count(), page.locator(".floe.allowed").count()) == (0, 16)
    page.click("#quiz")
    page.locator("#turns button").nth(7).click()
    expect(page.locator("#ask")).to_have_text("What would you do with three dots?")
    assert "h4" not in page.inner_text(".beside")


def test_what_is_unseen_wrong_gone_or_frozen_shows_and_no_labels_meet(inuit, lesson):
    lines = [
        "start: c3 d3 e3 f3 ! cramped",
        "hack _ b2",
        "hack 1+crystal d2 freeze b2",
        "leave: WWWWWWWW",
    ]
    inuit.record(
        "g.jsonl",
        *lines,
        "stop: bell",
        "result: 3 0 0 0",
        players="Maximilian, Maximiliane, Annemarie, WWWWWWWW",
    )
    page = lesson("g.jsonl", "#turn=1")
    assert page.get_attribute(".dice .white", "href") == "#row-unseen"
    assert "not seen" in page.inner_text("#remarks")
    labels = page.locator(".figure text:not([aria-hidden])")
    boxes = [it.bounding_box() for it in labels.all()]
    assert len(set(labels.all_text_contents())) == 4
    assert all(a["x"] + a["width"] <= b["x"] for a, b in itertools.pairwise(boxes))
    page.keyboard.press("End")
    expect(page.locator("#remarks .fault")).to_contain_text("Maximilian: The table declared 3")
    expect(page.locator(".tubs li").filter(has=page.locator(".gone:visible"))).to_contain_text(
        "WWWW"
    )
    expect(page.locator(".hole.f text")).to_have_css("fill", "rgb(13, 47, 79)")


_CLIPPED = """async () => {
  const faults = [];
  const next = document.getElementById("next");
  const { x, y } = next.getBoundingClientRect();
  let frames = 0;
  for (let isLast = false; !isLast; frames += 1) {
    isLast = next.getAttribute("aria-disabled") === "true";
    document.getElementById("allowed")?.click();
    for (const it of document.querySelectorAll("h1, .telling, .telling :is(div, p, li, button), .tubs :is(b, .score)")) {
      const box = it.getBoundingClientRect();
      if (!box.height || it.closest(".unseen")) continue;
      const size = Number.parseFloat(getComputedStyle(it).fontSize);
      const isCut = it.scrollHeight > it.clientHeight + size / 4 || it.scrollWidth > it.clientWidth + 1;
      const isSmall = it.matches("#say, #ask, #remarks li, .tubs *") && size < innerHeight / 40;
      if (isCut || isSmall || box.bottom > innerHeight || box.right > innerWidth) faults.push(`${location.hash} ${it.textContent}`);
    }
    if (next.getBoundingClientRect().x !== x || next.getBoundingClientRect().y !== y) faults.push("moved");
    next.click();
  }
  return { frames, faults };
}"""


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("name", LESSONS)
def test_no_frame_of_a_built_in_lesson_is_clipped_or_too_small(inuit, lesson, name, lang):
    inuit(f"lessons {name} --lang {lang}")
    page = lesson(f"{name}.jsonl --lang {lang} --review")
    for width, height in [(1024, 768), (1280, 720), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        page.goto(page.url.partition("#")[0] + "#turn=0&step=0&quiz=1&by-action=1")
        page.reload()
        seen = page.evaluate(_CLIPPED)
        assert seen["faults"] == []
        assert seen["frames"] > 20


def test_the_longest_note_makes_the_page_longer(inuit, lesson):
    inuit.record("g.jsonl", "start: a1 i9 # " + "word " * 790 + "end")
    page = lesson("g.jsonl", size=(1024, 768))
    page.mouse.wheel(0, 10_000)
    expect(page.locator("#turns")).to_be_in_viewport()
    expect(page.locator(".board")).to_be_in_viewport()
    assert page.locator(".telling").evaluate("it => it.scrollHeight <= it.clientHeight")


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
