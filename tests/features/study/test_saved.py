"""A saved lesson holds its records, so that it can be opened, audited and edited again."""

import gc
import re
import weakref
from pathlib import Path

import pytest

from inuit.features.study import annotating, branching, opening
from inuit.features.study.annotating import LessonPlace
from inuit.features.study.document import lesson_in, write_lesson
from inuit.features.study.lesson import Lesson
from inuit.features.study.page import as_saved, as_shown, lesson_html, lesson_view
from inuit.features.study.tree import joined
from inuit.features.study.views import study_view
from inuit.game.annotations import Question
from inuit.game.rules_finder import BUILT_IN_ONLY
from tests.stories import REPLAYS, ROOT, refused, rich_lesson, sheet

LESSON = rich_lesson()
PAGE = lesson_html(LESSON)


def opened(content, name="lesson.html", **options):
    content = content if isinstance(content, bytes) else content.encode()
    return opening.open_file(opening.GivenFile(name, content), BUILT_IN_ONLY, **options)


@pytest.mark.parametrize(
    "saved",
    [PAGE.encode(), PAGE.replace("\n", "\r\n").encode("utf-8-sig"), PAGE.encode("utf-16")],
    ids=["as written", "Notepad", "PowerShell"],
)
def test_it_opens_with_the_same_heads_and_shows_the_same(saved):
    found = opened(saved, "renamed.txt")
    assert found.report.ok()
    assert [it.head for it in found.lesson.games] == [it.head for it in LESSON.games]
    assert lesson_view(found.lesson) == lesson_view(LESSON)
    assert lesson_html(found.lesson) == PAGE


def test_a_branch_can_be_played_on_after_it_was_saved():
    lesson = branching.play(opened(PAGE).lesson, 3, "fish a2")
    assert lesson.games[3].turn(1).entry.actions[0].hole == "a2"


def test_what_records_share_is_written_once():
    assert write_lesson(LESSON).count('"game_started"') == 1


def test_text_cannot_close_the_element_that_holds_the_records():
    hostile = '</script><script id="records">{"record":1}'
    lesson = annotating.write_note(LESSON, LessonPlace(0, 0), hostile, None)
    assert opened(lesson_html(lesson)).lesson.games[0].stages[0].entry.notes == [hostile]


def test_the_command_audits_it_and_finds_a_changed_turn(inuit):
    Path("lesson.html").write_text(PAGE, encoding="utf-8")
    signed = LESSON.games[0].events[-6]["hash"]
    assert inuit.json(f"audit lesson.html --head {signed}")["head"] == LESSON.games[0].head
    assert "not its pictures and words" in " ".join(inuit("audit lesson.html").stdout.split())
    forged = PAGE.replace('"data":{"hole":"f7"}', '"data":{"hole":"h7"}')
    Path("lesson.html").write_text(forged, encoding="utf-8")
    faults = [
        it
        for it in inuit.json("audit lesson.html", status=1)["findings"]
        if it["severity"] == "fault"
    ]
    assert {(it["code"], it["source"]) for it in faults} == {
        ("broken-seal", f"lesson.html#branch={number}") for number in (1, 2)
    }
    assert opened(forged).lesson is None
    assert inuit.json("replay lesson.html")["next"] == "Zoltana"


@pytest.mark.parametrize(
    ("page", "code"),
    [
        (lesson_html(LESSON, turn=2), "lesson-without-records"),
        (PAGE[: PAGE.rindex('{"record":')], "damaged-lesson"),
        (PAGE[: PAGE.index('<script id="records"')], "damaged-lesson"),
        (PAGE.replace('{"lesson":1', '{"lesson":2'), "newer-lesson"),
        (PAGE.replace('{"record":1', '{"record":7'), "damaged-lesson"),
        (PAGE.replace('"shares":', '"shares":999'), "damaged-lesson"),
        (PAGE.replace('{"record":3', '{"record":3}\n' * 60 + '{"record":3'), "too-many-branches"),
    ],
    ids=lambda it: it[:22],
)
def test_a_page_that_cannot_be_opened_says_why(page, code):
    assert refused(opened, page).code == code


def test_a_few_lines_cannot_stand_for_endless_records(monkeypatch):
    monkeypatch.setattr(opening, "LARGEST_LESSON", 2 * len(write_lesson(LESSON)))
    assert refused(opened, PAGE).code == "lesson-too-large"


def test_a_page_that_stops_at_a_turn_holds_nothing_later():
    page = lesson_html(LESSON, turn=1)
    assert ("Endgame" in page, "Quirin goes north" in page) == (True, True)
    assert not re.search("hacks f6|Who leads", page)
    assert [it.label for it in lesson_view(LESSON, 0).lines] == ["The game", "Endgame"]


def test_with_names_hidden_none_is_in_any_byte_and_all_else_opens_again():
    hidden = LESSON._replace(hides_names=True)
    page = lesson_html(hidden)
    assert not re.search("Zoltana|Quirin|nickname", page, re.IGNORECASE)
    found = opened(page, head=LESSON.games[0].head)
    assert found.report.ok()
    assert lesson_view(as_shown(found.lesson)) == lesson_view(as_shown(hidden))
    assert "Where can Red fish?" in page
    assert write_lesson(opened(lesson_html(found.lesson)).lesson) == write_lesson(found.lesson)


def test_a_fork_joins_its_game_and_another_game_does_not():
    alone, fork = Lesson.of(LESSON.games[0]), Lesson.of(LESSON.games[1])
    assert joined(alone, fork).games == LESSON.games[:2]
    assert joined(LESSON, fork) is None
    assert joined(alone, Lesson.of(sheet("start: c3 g7"))) is None
    assert joined(fork, alone) is None
    assert joined(alone, as_saved(fork._replace(hides_names=True))) is None


def test_a_name_that_is_an_ordinary_word_is_hidden_in_an_answer_and_reported_in_a_note():
    game = sheet("start: c3 g7", "hack 1 b2 # it will freeze", players="Will Roth, Max")
    question = Question("Who?", answers=("will", "max"))
    lesson = annotating.ask(Lesson.of(game), LessonPlace(0, 1), question)._replace(hides_names=True)
    view = study_view(lesson)
    assert view.shown.lines[0].frames[-1].question.answers == ["Red", "Green"]
    assert view.doubts == ["it will freeze"]
    assert (view.knows_names, study_view(as_saved(lesson)).knows_names) == (True, False)


def test_with_names_hidden_all_that_the_page_can_show_has_none():
    game = sheet("start: c3 g7", "hack 1 b2 # Zoltana-Lena, Quirin", players="Zoltana, Quirin")
    view = study_view(Lesson.of(game)._replace(hides_names=True))
    assert view.doubts == ["…-Lena, Green"]
    shown = view.model_dump_json(exclude={"lesson"})
    assert "Zoltana" not in shown
    assert "Quirin" not in shown


def test_only_the_latest_lesson_is_remembered():
    earlier = lesson_in(write_lesson(LESSON._replace(hides_names=True)))
    study_view(earlier)
    game = weakref.ref(earlier.games[0])
    later = lesson_in(write_lesson(annotating.give_title(earlier, 0, "Another")))
    assert later.games[1] is earlier.games[1]
    del earlier
    gc.collect()
    assert game() is None


def test_a_file_is_told_by_what_it_holds():
    cup = (ROOT / "tests/promises/release-1/cup.zip").read_bytes()
    tables = opened(cup, "cup").tables
    assert opened(cup, "cup", choice=0).lesson.games[0].head == tables[0].game.head
    assert (tables[0].round, tables[0].table) == (1, 1)
    assert refused(opened, cup, choice=1).code == "not-in-the-lesson"
    for name in ("game.jsonl", "game.txt"):
        assert len(opened((REPLAYS / name).read_bytes(), "download").lesson.games[0].turns) == 41
    mend = opened("players: A, B\nstart: c3 g7\nhack 1 a9", "sheet.txt")
    assert [(it.code, it.place.line) for it in mend.notices] == [("not-adjacent", 3)]
    assert refused(opened, "name = 'x'", "box.toml").code == "is-a-ruleset"
    assert refused(opened, b"%PDF-1.7", "scan.pdf").code == "wrong-kind-of-file"
