"""A season, the dice and publishing at the desk, and the pages that come of them."""

import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.desks import Desk, long_names
from tests.leagues import open_day, play_round, record_round

pytestmark = pytest.mark.slow


@pytest.fixture
def apart(inuit, server, visit):
    """The desk at the season of two days that were opened apart. Ada has moved up a class."""
    open_day(inuit, "autumn", "Ada Meyer,3a", "<b>Ben</b> Roth,3a", "Cem Aydin,3b")
    record_round(inuit, "autumn")
    open_day(inuit, "spring", "Ada Meyer,4a", "<b>Ben</b> Roth,3a")
    play_round(inuit, "spring", {1: 9})
    desk = Desk(visit(server.link))
    desk.go("Season")
    desk.page.get_by_role("checkbox", name="autumn").check()
    expect(desk["#doubts"]).to_be_visible()
    return desk


def test_a_doubt_is_settled_by_one_click_even_a_double_one_and_can_be_put_right(
    inuit, apart, accessible
):
    children = apart["#answer tbody tr"]
    expect(children).to_have_count(4)
    accessible(apart.page)
    apart["#doubts"].get_by_role("button", name="Ada Meyer (3a), with").dblclick()
    expect(children).to_have_count(3)
    assert [it["type"] for it in inuit.json_lines("log spring")].count("entrants_matched") == 1
    apart["#best"].select_option("1")
    apart.page.reload()
    apart.shows("#answer", "Each child's best day counts")
    apart.press("Ada Meyer")
    apart.shows("#panel", "autumn: Ada Meyer (3a), entrant 1")
    apart.press("Put right who this is")
    apart["#panel select"].first.select_option(label="Nobody")
    apart.answer("Save")
    expect(children).to_have_count(4)
    expect(apart["#doubts"]).to_have_count(0)
    apart.shows("#answer", "by name and class alone: 1.")
    apart.press("<b>Ben</b> Roth")
    apart.press("Put right who this is")
    apart.answer("Save")
    apart.shows("#done", "<b>Ben</b> Roth of autumn is")
    expect(apart["#answer table"]).to_be_visible()
    expect(apart["#answer"]).not_to_contain_text("by name and class alone")


def test_an_erasure_in_all_tournaments_goes_by_the_numbers_of_the_day_on_the_desk(
    inuit, server, visit
):
    open_day(inuit, "autumn", "Ada Meyer,3a", "Ben Roth,3a", "Ben Roth,3b")
    open_day(inuit, "spring", "Ben Roth,3a", "Ben Roth,3b")
    desk = Desk(visit(server.link))
    desk.go("Saving and erasing")
    desk["[name=everywhere]"].check()
    desk["[name=name]"].fill("Ben Roth")
    desk.press("Show what would go")
    desk.shows("body", "Ben Roth (3a), entrant 1 of spring or Ben Roth (3b), entrant 2 of spring")
    desk["[name=name]"].fill("2")
    desk.press("Show what would go")
    desk["#panel [required]"].check()
    desk.answer("Erase for good")
    desk.shows("#panel", "Erased.")
    desk.press("Close")
    expect(desk["[name=name]"]).to_have_value("")
    listed = inuit.json("tournament entrants autumn")["entrants"]
    assert [it["name"] for it in listed] == ["Ada Meyer", "Ben Roth", "Entrant 3"]


def test_one_day_is_taken_out_of_a_childs_row_and_the_others_stay(inuit, server, visit):
    for name in ("October", "November", "December"):
        open_day(inuit, name, "Ada Meyer,3a", "Ben Roth,3a")
        play_round(inuit, name, {1: 9})
    desk = Desk(visit(server.link))
    desk.go("Season")
    for name in ("October", "November"):
        desk.page.get_by_role("checkbox", name=name).check()
    expect(desk["#answer thead th"]).to_have_count(6)
    for day, choice, moved in (
        ("December", {"label": "Nobody"}, "October (5) and November (5)."),
        ("December", {"value": "2"}, "October (5), November (5) and December (1)."),
    ):
        desk["#answer tbody button"].first.click()
        desk.press("Put right who this is")
        desk["#panel"].get_by_label(day).select_option(**choice)
        desk.answer("Save")
        desk.shows("#done", f"now has the points of {moved}")
    desk.shows("#answer tbody tr:first-child", "11")
    expect(desk.new_tab("Print the season").locator("tr").nth(1)).to_contain_text("11")


def test_the_desk_asks_before_an_answer_erases_a_name_and_shows_no_erased_one(inuit, apart):
    inuit("erase 1 autumn --yes")
    apart.page.reload()
    for button in ("Cancel", "Erase for good"):
        expect(apart["#answer tbody"]).to_contain_text("Ada Meyer")
        apart["#doubts"].get_by_role("button", name="(erased)").click()
        apart.shows("#panel", "these names go for good too: Ada Meyer.")
        apart["#panel [type=checkbox]"].check()
        apart.answer(button)
    expect(apart["#answer tbody tr"]).to_have_count(3)
    expect(apart["#answer tbody"]).not_to_contain_text("Ada Meyer")
    inuit("erase 2 spring --yes")
    expect(apart["#answer tbody"]).not_to_contain_text("Roth")


def test_the_desk_asks_whether_a_new_name_is_the_same_child(inuit, apart, accessible):
    apart.go("Check-in")
    apart.press("<b>Ben</b> Roth")
    apart.press("Correct name, class or group")
    apart["#panel [name=name]"].fill("Gus Lang")
    apart["#panel [name=reason]"].fill("He came instead")
    apart.press("Correct")
    apart.shows("#panel", "Is Gus Lang the same child")
    accessible(apart.page)
    apart["#panel [name=same]"].select_option(label="Another child")
    apart.answer("Correct")
    assert len(inuit.json("season autumn spring")["standings"]) == 5


def test_a_carried_over_day_takes_other_rules_only_if_they_are_chosen(inuit, apart):
    for title, rules in (("Same", None), ("Other", "beginner")):
        apart.go("New tournament")
        apart["[name=title]"].fill(title)
        apart["#earlier"].select_option(index=1)
        if rules:
            apart["[name=rules]"].select_option(rules)
        apart.press("Open the tournament")
        apart.shows("#title", title)
        assert inuit.json(f"tournament settings {title}")["rules"] == (rules or "kayanak-1998")


def test_hiding_all_names_lasts_when_the_organiser_turns_to_another_season(inuit, apart):
    apart.go("Publishing")
    apart["#names"].select_option("none")
    apart.go("New tournament")
    apart["[name=title]"].fill("Another school")
    apart["#step textarea"].fill("Dara Lind")
    apart.shows("#preview", "Dara Lind")
    apart.press("Open the tournament. Children: 1")
    apart.shows("#title", "Another school")
    apart.go("Publishing")
    apart.shows("#shown", "Entrant 1")


def test_without_the_network_no_standings_of_other_days_are_shown(apart):
    apart.page.context.set_offline(True)
    apart.page.get_by_role("checkbox", name="autumn").uncheck()
    apart.shows("#answer", "There was no connection")
    expect(apart["#answer table"]).to_have_count(0)
    apart.page.context.set_offline(False)
    apart.press("Try again")
    expect(apart["#answer tbody tr"]).to_have_count(2)
    apart.page.get_by_role("checkbox", name="spring").uncheck()
    apart.shows("#answer", "Tick at least one day.")


def test_the_next_day_is_opened_from_the_last_and_joins_its_season(inuit, apart):
    apart.go("New tournament")
    apart["[name=title]"].fill("Summer")
    apart["#earlier"].select_option(index=1)
    apart["#step textarea"].fill("Dara Lind")
    apart.shows("#preview", "Dara Lind")
    apart.press("Open the tournament")
    apart.shows("#title", "Summer")
    names = [it["name"] for it in inuit.json("tournament entrants Summer")["entrants"]]
    assert names == ["Ada Meyer", "<b>Ben</b> Roth", "Dara Lind"]
    apart.go("Season")
    expect(apart["#answer thead th"]).to_have_text(
        ["Rank", "Name", "Points", "autumn", "spring", "Summer"]
    )


def test_the_desk_says_who_may_now_be_listed_twice_and_who_was_not_carried_over(inuit, apart):
    inuit("erase 'Cem Aydin' autumn --yes")
    Path("next.csv").write_text("Name,Class\nAda Meyer,4a\n")
    apart.go("New tournament")
    apart["[name=title]"].fill("Summer")
    apart["#earlier"].select_option(index=2)
    apart["[name=roster]"].set_input_files("next.csv")
    apart.shows("#preview", "Ada Meyer")
    apart.press("Open the tournament")
    apart.shows("#panel", "The roster adds Ada Meyer (4a)")
    apart.shows("#panel", "as their names were erased: entrants 3")


def test_the_dice_give_a_verdict_a_page_for_the_class_and_tables(apart, accessible):
    apart.go("Dice and catches")
    apart.shows("#verdict", "too few to tell")
    accessible(apart.page)
    charts = apart.new_tab("Open the charts for a class")
    expect(charts.locator(".bars svg").first).to_have_css("display", "block")
    charts.set_viewport_size({"width": 360, "height": 700})
    accessible(charts)
    shutil.unpack_archive(apart.download("Save the tables without names"), "t")
    assert sorted(it.name for it in Path("t").iterdir()) == [
        "actions.csv",
        "games.csv",
        "turns.csv",
    ]


def test_the_desk_shows_the_names_before_it_saves_the_site(apart, accessible):
    apart.go("Publishing")
    apart.shows("#shown", "Cem A.")
    accessible(apart.page)
    apart["#names"].select_option("none")
    apart.shows("#shown", "Entrant 3")
    apart["[name=title]"].fill("Our league")
    apart.shows("#answer h3", "Our league")
    shutil.unpack_archive(apart.download("Save the site"), "site")
    page = Path("site/index.html").read_text(encoding="utf-8")
    assert ("Our league" in page, "Cem" in page) == (True, False)


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_parent_steps_through_a_game_on_a_phone_from_a_folder(inuit, visit, accessible, language):
    open_day(inuit, "day1", *long_names(7))
    record_round(inuit, "day1")
    inuit("tournament new day2 --from day1")
    inuit(f"publish day1 day2 -o site --names full --lang {language}")
    folder = Path("site").resolve().as_uri()
    page = visit(f"{folder}/index.html", size=(360, 700), offline=True, has_touch=True)
    accessible(page)
    page.get_by_role("link", name="day1").tap()
    expect(page.locator("h1")).to_have_text("day1")
    accessible(page)
    page.locator("#round-1 a").first.tap()
    before = page.locator("#say").text_content()
    page.locator("#next").tap()
    expect(page.locator("#say")).not_to_have_text(before)
    accessible(page)
    page.get_by_role("link", name="day1").tap()
    expect(page.locator("#round-1")).to_be_in_viewport()
    assert all(it.startswith(folder) for it in page.requests)


def test_a_list_with_last_names_first_and_one_mended_label_reach_the_site(server, visit):
    Path("3a.csv").write_text("Name\nNguyen Minh\nOkoro Tomas")
    desk = Desk(visit(server.link))
    desk["[name=title]"].fill("cup")
    desk["[name=roster]"].set_input_files("3a.csv")
    desk["#column-0-0"].select_option("last-first")
    desk.press("Open the tournament. Children: 2")
    desk.press("Okoro Tomas")
    desk.press("Correct name, class or group")
    desk.answer("Correct", short_name="Tommy", reason="He asked for it")
    desk.go("Publishing")
    for label in ("Minh N.", "Tommy"):
        desk.shows("#shown", label)


def test_the_desk_lists_forks_only_when_asked(inuit, server, visit):
    inuit.record("real", "start: a1 i9", "skip", players="Paula, Ben")
    inuit("fork real pupils --turn 1")
    desk = Desk(visit(server.link))
    desk.go("Single games")
    games = desk["#step li"].filter(has_text="Paula")
    expect(games).to_have_count(1)
    desk.page.get_by_role("checkbox", name="List forks too").check()
    expect(games).to_have_count(2)


def test_a_slow_double_click_answers_one_question_and_days_go_as_they_were_opened(
    inuit, server, visit
):
    for day, school_class in (("autumn", "3a"), ("spring", "4a")):
        children = (f"{name},{school_class}" for name in ("Ada Meyer", "Ben Roth"))
        open_day(inuit, day, *children, more="--db laptop.db")
        inuit(f"export {day} -o {day}.zip --db laptop.db")
        time.sleep(1)  # An event's time is in whole seconds.
    inuit("import spring.zip autumn.zip")
    desk = Desk(visit(server.link))
    desk.go("Season")
    for day in ("autumn", "spring"):
        desk.page.get_by_role("checkbox", name=day).check()
    expect(desk["#answer thead th"]).to_have_text(["Rank", "Name", "Points", "autumn", "spring"])
    desk["#doubts"].get_by_role("button", name="Ada Meyer").click()
    expect(desk["#answer tbody tr"]).to_have_count(3)
    desk.page.wait_for_timeout(450)
    desk.page.mouse.down(click_count=2)
    desk.page.mouse.up(click_count=2)
    desk.page.wait_for_timeout(450)
    expect(desk["#answer tbody tr"]).to_have_count(3)
