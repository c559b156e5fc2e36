"""Double taps, reloads, second tabs, wrong files and a lost network lose nothing."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from inuit.features.study.page import lesson_html
from tests.browser.teachers import Teacher
from tests.stories import rich_lesson

pytestmark = pytest.mark.slow
HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def teacher(study):
    at_work = study()
    at_work.press("Lesson 2: the weather")
    at_work.turn(1)
    return at_work


def test_a_double_tap_makes_one_branch_and_one_in_which_nothing_is_played_goes_away(teacher):
    teacher["#tool-play"].dblclick()
    expect(teacher["#tree button"]).to_have_count(2)
    teacher.holes("i9")
    teacher.shows("#notice", "Only what is yellow")
    teacher.page.keyboard.press("ArrowLeft")
    expect(teacher["#tree"]).to_be_hidden()
    teacher.shows("#saved", "Nothing unsaved")
    teacher.shows("#say", "Ada hacks b2")


def test_quick_taps_do_not_spill_into_the_next_childs_turn(teacher):
    teacher.press("Play another move")
    teacher.page.evaluate(
        """() => ["b2", "b2", "c2", "d2", "d3", "d4"].forEach((it) =>
          document.querySelector(`[data-name=${it}]`).dispatchEvent(new MouseEvent("click", { bubbles: true })))"""
    )
    teacher.waits()
    teacher.shows("#tray", "Before: Ada hacks b2, c2, d2 and d3.")
    expect(teacher["#notice"]).to_be_empty()
    teacher.press("Undo")
    assert teacher.names_of(".hole.o") == ["b2", "c2", "d2"]


@pytest.mark.parametrize("host", ["portable", "service"])
def test_an_answer_that_comes_during_a_click_does_not_take_the_button_away(study, host):
    teacher = study(host)
    teacher.press("Lesson 2: the weather")
    teacher.turn(1)
    teacher.press("Draw")
    ring = teacher.page.get_by_role("button", name="Ring", exact=True)
    with teacher.holding(ring):
        for hole in ("a1", "a3"):
            teacher[f"[data-name={hole}]"].press("Enter")
    expect(teacher[".drawing > path"]).to_have_count(1)
    expect(ring).to_have_attribute("aria-pressed", "true")


def test_what_is_half_typed_outlasts_keys_a_drop_no_network_and_a_reload(teacher, sample):
    teacher.press("Note")
    teacher.page.keyboard.type(HOSTILE)
    teacher.page.keyboard.press("ArrowUp")
    teacher.drop(sample)
    teacher.page.context.set_offline(True)
    teacher.press("Keep the note")
    teacher.shows("#notice", "no connection")
    teacher.page.context.set_offline(False)
    teacher.page.reload()
    teacher.press("Keep the note")
    teacher.shows("#where", "Turn 1")
    teacher.shows("#remarks", HOSTILE)
    expect(teacher["img"]).to_have_count(0)


def test_opening_something_else_keeps_what_was_not_saved(teacher, sample):
    teacher.press("Draw")
    teacher.holes("a1", "a3")
    for name, content, said in [("photo.pdf", b"%PDF", "PDF"), ("box.toml", b"x", "ruleset")]:
        Path(name).write_bytes(content)
        teacher.drop(name)
        teacher.shows("#notice", said)
    teacher.drop(sample)
    teacher.shows("#heading", "A generated sample game")
    teacher.follow("Start page")
    expect(teacher["#kept li"].filter(has_text="Not saved to a file")).to_contain_text("Lesson 2")
    teacher.follow("Lesson 2: the weather")
    teacher.turn(1)
    expect(teacher[".drawing path"]).to_have_count(1)


def test_a_game_and_its_forks_dropped_together_make_a_tree(study, inuit, sample):
    inuit("fork game.jsonl a.jsonl --redo 1")
    inuit("record a.jsonl", stdin="d4\nskip")
    inuit("fork a.jsonl b.jsonl --turn 1")
    inuit(f"note game.jsonl {'longer-than-its-forks' * 150}")
    teacher = study()
    teacher.drop("b.jsonl", "game.jsonl", "a.jsonl")
    expect(teacher["#tree ul ul ul button"]).to_have_count(1)
    teacher.click(teacher["#tree button"].nth(1))
    teacher.more("Remove the branch")
    teacher.shows("#panel", "go too")
    teacher.press("Remove")
    expect(teacher["#tree"]).to_be_hidden()
    teacher.press("Undo")
    expect(teacher["#tree button"]).to_have_count(3)


def test_a_second_tab_follows_and_overwrites_nothing(teacher, visit):
    teacher.press("Note")
    teacher["#tray textarea"].fill("Only unsaved work is shared between tabs.")
    teacher.press("Keep the note")
    other = Teacher(visit(teacher.page.url, beside=teacher.page))
    for tab, hole in [(teacher, "a1"), (other, "a2")]:
        tab.press("Draw")
        tab.press("Ring")
        tab.holes(hole)
        expect(other[".drawing circle"]).not_to_have_count(0)
    for tab in (teacher, other):
        expect(tab[".drawing circle"]).to_have_count(2)


def test_a_browser_that_keeps_nothing_says_so(teacher):
    teacher.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    teacher.more("Hide the names")
    teacher.shows("#saved", "this browser cannot keep it")


@pytest.mark.parametrize("size", [(360, 740), (820, 1180), (1920, 1080)])
def test_every_tool_fits_in_german_with_long_names(study, inuit, accessible, size):
    names = "Maximilian, Maximiliane, Anna-Lena Müller-Lüdenscheidt, " + "W" * 80
    inuit.record("g.jsonl", "start: a1 i9 a9 i1", "choose 2+drop hack b2 melt e5", players=names)
    teacher = study(size=size, locale="de")
    teacher.drop("g.jsonl")
    teacher.turn(1)
    for tool in ("play", "note", "ask", "arrange", "draw"):
        teacher.click(teacher[f"#tool-{tool}"])
        expect(teacher["#tray"]).to_be_visible()
        accessible(teacher.page)
        teacher.press("Fertig" if tool == "draw" else "Abbrechen")


def test_a_game_whose_figures_are_not_placed_yet_can_be_played_on(study, sample):
    # A branch's dice follow from the first event, which a sheet gets anew each time it is read.
    Path("new.jsonl").write_bytes(Path(sample).read_bytes().splitlines(keepends=True)[0])
    teacher = study()
    teacher.drop("new.jsonl")
    teacher.press("Play another move")
    teacher.holes("c3", "g7", "a9")
    teacher.shows("#say", "Ada rolls")


def test_a_position_is_set_up_after_what_else_happened_in_that_turn(study):
    lines = ["players: Ada, Ben, Cem", "start: c3 g7 a9", "hack 1+1 b2", "leave: Ben"]
    Path("left.txt").write_text("\n".join(lines), encoding="utf-8")
    teacher = study()
    teacher.drop("left.txt")
    teacher.click(teacher["#turns button"].nth(1))
    teacher.press("Set up")
    teacher.holes("e5")
    teacher.press("Keep the position")
    teacher.shows("#say", "Seen on the table: open: e5.")


def test_a_draft_counts_as_work_and_is_there_again_from_the_start_page(teacher):
    teacher.press("Note")
    teacher.page.keyboard.type("Half a thought")
    teacher.shows("#saved", "Not saved to a file")
    teacher.follow("Start page")
    teacher.shows("#kept", "Not saved to a file")
    teacher.follow("Lesson 2: the weather")
    teacher.press("Keep the note")
    teacher.shows("#where", "Turn 1")
    teacher.shows("#remarks", "Half a thought")


def test_a_copy_without_names_does_not_stand_for_the_one_with_them(teacher):
    teacher.more("Hide the names")
    teacher.saved_by(lambda: teacher.press("Save the lesson"))
    teacher.shows("#saved", "Saved without names")
    teacher.follow("Start page")
    teacher.press("Remove")
    teacher.shows("#panel", "What is not saved to a file is lost.")


def test_a_worksheet_warns_of_a_word_that_may_be_a_name(study, inuit):
    inuit.record("g.jsonl", "start: c3 g7", "hack 1+1 b2 # max is clever", players="Max, Ben")
    teacher = study()
    teacher.drop("g.jsonl")
    teacher.more("Hide the names")
    teacher.page.keyboard.press("Escape")
    teacher.more("Print a worksheet")
    teacher.shows("#panel", "max is clever")


def test_dice_that_were_not_seen_are_said_to_be_rolled_anew(study, inuit):
    inuit.record("g.jsonl", "start: c3 g7", "hack 2 b2", "hack ? f6", "hack 2+? b3")
    teacher = study()
    teacher.drop("g.jsonl")
    for turn, times in [(3, 1), (2, 1), (1, 0)]:
        teacher.turn(turn)
        teacher.press("Play another move")
        expect(teacher["#tray"].get_by_text("rolled anew")).to_have_count(times)
        teacher.press("Cancel")


def test_undo_takes_back_a_drawing_and_leaves_the_names_hidden(teacher):
    teacher.press("Draw")
    teacher.holes("a1", "a3")
    teacher.more("Hide the names")
    teacher.press("Undo")
    expect(teacher[".drawing path"]).to_have_count(0)
    teacher.shows("#say", "Red hacks b2")


def test_a_name_that_may_have_been_typed_into_a_copy_without_names_is_warned_of(teacher):
    teacher.more("Hide the names")
    teacher.drop(teacher.saved_by(lambda: teacher.press("Save the lesson")))
    teacher.press("Note")
    teacher.page.keyboard.type("Ada")
    teacher.press("Keep the note")
    teacher.saved_by(lambda: teacher.press("Save the lesson"))
    teacher.shows("#panel", "cannot hide any that you type")


def test_a_note_that_is_too_long_is_refused_and_not_cut(teacher):
    teacher.press("Note")
    teacher.page.keyboard.insert_text("long " * 1000)
    teacher.press("Keep the note")
    teacher.shows("#notice", "4000")
    expect(teacher["#tray textarea"]).to_have_value("long " * 1000)


def test_a_wrong_result_is_told_with_a_way_back_to_the_sheet(study):
    teacher, typed = study(), "players: Ada, Ben\nstart: c3 g7\nstop: time\nresult: 5 0"
    teacher.follow("Type up a sheet")
    teacher["#typing textarea"].fill(typed)
    teacher.press("Check and open")
    teacher.shows("#panel", "5")
    teacher.press("Back to the sheet")
    expect(teacher["#typing textarea"]).to_be_visible()
    expect(teacher["#typing textarea"]).to_have_value(typed)


def test_a_worksheet_offers_the_questions_of_every_branch(study):
    Path("rich.html").write_text(lesson_html(rich_lesson()), encoding="utf-8")
    teacher = study()
    teacher.drop("rich.html")
    teacher.click(teacher["#tree button"].filter(has_text="Endgame"))
    teacher.more("Print a worksheet")
    teacher.shows("#tasks", "The game, Turn 4: Who leads?")
    with teacher.page.expect_popup() as popup:
        teacher.press("Open it for printing")
    expect(popup.value.locator("body")).to_contain_text("Who leads?")
    popup.value.close()
