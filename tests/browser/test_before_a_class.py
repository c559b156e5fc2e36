"""The study page on a projector, with a class looking on."""

from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
both_hosts = pytest.mark.parametrize("host", ["portable", "service"])


def test_a_class_sees_three_buttons_until_the_teacher_asks_for_her_tools(study, accessible):
    teacher = study(tools=False)
    teacher.press("Lesson 1: first moves")
    buttons = teacher["button:visible, a:visible, input:visible"]
    assert buttons.evaluate_all("all => all.map(it => it.id)") == ["tools", "back", "next"]
    accessible(teacher.page)
    teacher.press("Tools")
    teacher.page.reload()
    expect(teacher["#tool-note"]).to_be_visible()
    expect(teacher["#scoring"]).to_be_hidden()


def test_with_a_tall_tree_charts_and_tubs_can_be_read_and_the_branch_is_in_view(
    study, inuit, sample
):
    branches = []
    for turn in range(30, 42):
        inuit(f"fork game.jsonl {turn}.jsonl --turn {turn}")
        branches += ["--branch", f"{turn}.jsonl"]
    inuit(["replay", "game.jsonl", "--html", "l.html", "--review", *branches])
    teacher = study()
    teacher.drop("l.html")
    teacher.page.keyboard.press("End")
    for chart in ("#points", "#chances"):
        low, high = (it.bounding_box()["y"] for it in teacher[f"{chart} text"].all())
        assert low - high > 50
    tub = teacher[".tub"].nth(1).bounding_box()
    fishes = [it.bounding_box() for it in teacher[".tub"].nth(1).locator("svg").all()]
    assert len(fishes) == 16
    assert min(it["width"] for it in fishes) > 16
    assert max(it["x"] + it["width"] for it in fishes) < tub["x"] + tub["width"]
    teacher.page.goto(f"{teacher.page.url}&branch=12")
    expect(teacher["#tree [aria-current]"]).to_contain_text("What if? (12)")
    expect(teacher["#tree [aria-current]"]).to_be_in_viewport(ratio=0.9)


def test_a_note_at_a_question_does_not_show_the_move(study):
    teacher = study()
    teacher.press("Lesson 2: the weather")
    teacher.turn(7)
    teacher.shows("#ask", "What would you do with three dots?")
    teacher.press("Note")
    teacher["#tray textarea"].fill("Why h4?")
    teacher.shows("#say", "Ada rolls")
    teacher.press("Keep the note")
    expect(teacher["#remarks"]).to_be_empty()
    teacher.press("Reveal")
    teacher.shows("#remarks", "Why h4?")


def test_with_names_hidden_no_dialog_has_one(study, inuit):
    inuit.record("g.jsonl", "start: c3 g7", "hack 1 b2 # Zoltana-Lena", players="Zoltana, Ben")
    teacher = study()
    teacher.drop("g.jsonl")
    for dialog in (
        lambda: teacher.more("Hide the names"),
        lambda: teacher.press("Save the lesson"),
        lambda: teacher.more("Print a worksheet"),
    ):
        dialog()
        teacher.shows("#panel", "…-Lena")
        assert "Zoltana" not in teacher["body"].inner_text()
        teacher.page.keyboard.press("Escape")


def test_cancelling_after_a_reload_leaves_no_branch(study):
    teacher = study()
    teacher.press("Lesson 2: the weather")
    teacher.turn(1)
    teacher.press("Play another move")
    teacher.page.reload()
    teacher.press("Cancel")
    expect(teacher["#tree"]).to_be_hidden()
    teacher.shows("#saved", "Nothing unsaved")
    teacher.shows("#where", "Turn 1")


@both_hosts
def test_the_picture_is_that_of_the_moment_on_the_screen(study, host):
    teacher = study(host)
    teacher.press("Lesson 2: the weather")
    pictures = []
    for turn in (0, 1):
        teacher.turn(turn)
        path = teacher.saved_by(lambda: teacher.more("Save a picture"))
        pictures.append(Image.open(path).convert("RGB"))
    assert path.name == "Lesson-2-the-weather-Turn-1.png"
    rings = [
        {colour: n for n, colour in it.getcolors(2**20)}.get((240, 124, 0), 0) for it in pictures
    ]
    assert rings[0] == 0 < 1000 < rings[1]


@both_hosts
def test_the_start_page_prints_a_score_sheet_and_the_board(study, host):
    teacher = study(host)
    for label, heading in [("Print a score sheet", "Score sheet"), ("Print the board", "holes")]:
        with teacher.page.context.expect_page() as opened:
            teacher.press(label)
        expect(opened.value.locator("h1").first).to_contain_text(heading)


def test_another_local_file_cannot_read_a_lesson_once_it_is_saved(study, visit, sample):
    teacher = study("portable")
    Path("other.html").write_text("<p>Another page")
    other = visit(Path("other.html").resolve().as_uri(), beside=teacher.page)
    has_a_name = "JSON.stringify([localStorage, sessionStorage]).includes('Chlo')"
    teacher.drop("game.jsonl")
    teacher.shows("#say", "Chloé")
    assert not other.evaluate(has_a_name)
    teacher.press("Note")
    teacher["#tray textarea"].fill("Unsaved")
    teacher.press("Keep the note")
    other.wait_for_function(has_a_name)
    teacher.saved_by(lambda: teacher.press("Save the lesson"))
    other.wait_for_function(f"!{has_a_name}")
    teacher.page.reload()
    expect(teacher["#remarks"]).to_contain_text("Unsaved", timeout=60_000)


def test_the_desk_prints_a_worksheet_without_names(server, visit):
    seen = "seen: Zoltana 2b8s; Quirin 2b8s; open b2 c2 d2"
    sheet = f"players: Zoltana, Quirin\nstart: c3 g7\n{seen}\nfish 3"
    server.organiser.post("games", name="g", sheet=sheet)
    page = visit(server.link)
    page.get_by_text("Dice and catches", exact=True).click()
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Print a worksheet").click()
    expect(opened.value.locator(".answer")).to_contain_text("Better: Red fishes at")
    assert "Zoltana" not in opened.value.content()
