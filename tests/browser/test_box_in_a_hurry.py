"""Wrong files, poor photos, slips, reloads and no network, in the editor."""

import io
import math
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from inuit.rules.rulesets.writer import write_rules
from tests.browser.boxes import Owner, editor_of
from tests.browser.desks import open_cup
from tests.browser.phones import link
from tests.stories import HEX, RULESETS
from tools.generators import boards, photos

pytestmark = pytest.mark.slow

ROWS = boards.lattice(4, 2, 40)
LEFT, RIGHT = [ROWS[it] for it in (0, 1, 4, 5)], [ROWS[it] for it in (2, 3, 6, 7)]


@pytest.fixture
def owner(server, visit):
    opened = Owner(visit(editor_of(server)))
    expect(opened["#known li"]).to_have_count(2)
    return opened


def png(image):
    image.save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def worst_error(holes, found):
    assert len(found) == len(holes)
    return max(min(math.dist(hole, it) for it in found) for hole in holes)


def test_a_file_of_no_use_gets_a_message_and_takes_nothing_away(owner):
    owner.begin_with_rows(4, 2)
    owner.go("Start")
    Path("long.jpg").write_bytes(bytes(41 * 2**20))
    owner["[name=photo]"].set_input_files("long.jpg")
    expect(owner["#notice"]).to_contain_text("larger than 40 MB")
    for content, field, message in [
        (b"players: Ada, Ben", "photo", "no picture that the browser can open"),
        (png(Image.new("1", (12000, 12000))), "photo", "more than 70 megapixels"),
        (b"", "photo", "no picture that the browser can open"),
        (png(Image.new("L", (40, 30))), "photo", "too small"),
        (b"players: Ada, Ben", "ruleset", "not valid TOML"),
        (b"", "ruleset", "no ruleset file"),
    ]:
        owner.choose(content, "file", "application/octet-stream", field)
        expect(owner["#notice"]).to_contain_text(message)
    assert owner.places == ROWS
    owner.choose(photos.empty_table(1000))
    expect(owner["#notice"]).to_contain_text("No sheet was found")
    owner.press("Undo")
    assert owner.places == ROWS


def test_a_sheet_on_a_white_table_and_the_board_itself_are_read_within_dragged_corners(owner):
    holes = boards.lattice(7, 5, 30)

    def picture(size, ground, dots):
        """Three pixels a millimetre, with the sheet's corner at (200, 150)."""
        draw = ImageDraw.Draw(image := Image.new("L", (1300, 950), 235))
        left, top = (
            at + 1.5 * (whole - it)
            for at, whole, it in zip((200, 150), boards.SHEET, size, strict=True)
        )
        draw.rectangle(corners := (left, top, left + 3 * size[0], top + 3 * size[1]), ground)
        for x, y in holes:
            draw.circle((200 + 3 * x, 150 + 3 * y), 14, dots)
        owner.go("Start")
        owner.choose(png(image))
        expect(owner["#notice"]).to_contain_text("No sheet was found")
        for ring, (x, y) in zip(
            [(130, 95), (1170, 95), (1170, 855), (130, 855)],
            [(0, 1), (2, 1), (2, 3), (0, 3)],
            strict=True,
        ):
            owner.drag(ring, (corners[x], corners[y]))

    picture(boards.SHEET, 240, 120)
    assert worst_error(holes, owner.places) < 1.5
    picture((240, 170), 110, 250)
    owner["summary"].click()
    owner["[name=width]"].fill("240")
    owner["[name=height]"].fill("170")
    owner.press("Use this size")
    assert worst_error(holes, owner.places) < 1.5


def test_a_sheet_that_lay_upside_down_is_put_right_and_a_reload_loses_nothing(owner):
    holes = boards.board(1002)
    owner.choose(photos.photo_of([(x, 210 - y) for x, y in holes], 1002, upright=True).jpeg)
    owner.go("Holes")
    for label in ("Turn it", "Turn it", "Mirror it"):
        owner.press(label)
    assert worst_error(holes, owner.places) < 2
    owner.paint(holes[:3])
    owner.page.reload()
    expect(owner["#tools"]).to_contain_text(f"Holes left to paint: {len(holes) - 3}")
    owner.go("Corners")
    owner[".corner >> nth=0"].press("ArrowRight")
    assert sum(it["floe"] == "1" for it in owner.box["holes"]) == 3
    assert worst_error(holes, owner.places) < 3
    owner["#undo"].dblclick()
    assert sum(it["floe"] == "1" for it in owner.box["holes"]) == 2
    owner.press("Redo")
    assert sum(it["floe"] == "1" for it in owner.box["holes"]) == 3


def test_holes_are_added_moved_and_removed_and_a_double_tap_counts_once(owner):
    owner.begin_with_rows(4, 2)
    owner.page.mouse.dblclick(*owner.on_screen((30, 30)))
    assert len(owner.places) == 9
    owner.drag((31, 31), (51, 181))
    assert owner.places[-1] == pytest.approx((50, 180), abs=0.8)
    owner.drag(ROWS[0], (-30, 85))
    assert owner.places[0] == pytest.approx((0, 85), abs=0.8)
    owner.page.keyboard.press("Control+z")
    owner.tap((50, 180))
    owner.press("Remove this hole")
    assert owner.places == ROWS
    owner.go("Floes")
    owner.page.mouse.dblclick(*owner.on_screen(ROWS[0]))
    owner.press("Next floe")
    owner.drag(ROWS[4], ROWS[7])
    assert [it["floe"] for it in owner.box["holes"]] == ["1", None, None, None, "2", "2", "2", "2"]


def test_what_is_wrong_with_a_board_is_said_and_can_be_mended(owner, inuit):
    owner.begin_with_rows(4, 2)
    owner.keep("club")
    expect(owner["#notice"]).to_contain_text("on no floe yet: a1, b1")
    owner.paint([*LEFT[:3], ROWS[3]], [ROWS[5], ROWS[2], *RIGHT[2:]])
    expect(owner["#remarks"]).to_have_text("Floe 1 is in pieces. Cut off from the rest of it: d1.")
    owner.press("1")
    owner.tap(ROWS[5])
    owner.press("2")
    owner.tap(ROWS[3])
    owner.go("Neighbours")
    expect(owner[".joined"]).to_have_count(16)
    owner.click(owner["#diagonals"])
    expect(owner[".joined"]).to_have_count(10)
    owner.tap(ROWS[1], ROWS[2], (148.5, 125))
    expect(owner["#remarks"]).to_contain_text("The ice falls apart")
    owner.tap(ROWS[1], ROWS[6])
    expect(owner["#remarks li"]).to_have_count(0)
    owner.go("Names")
    for place, name in [(ROWS[0], "Igloo"), (ROWS[7], "c2")]:
        owner.tap(place)
        owner["#hole-name"].fill(name)
        owner.press("Rename")
    expect(owner["#remarks"]).to_have_text("Two holes are called c2.")
    owner.press("Undo")
    owner.keep("club")
    expect(owner["#kept"]).to_contain_text('Kept as "club"')
    near = {it["name"]: it["neighbours"] for it in inuit.json("rules club")["holes"]}
    assert near["b1"] == ["igloo", "b2", "c2"]


def test_a_kept_box_is_replaced_only_after_a_yes_and_keeps_its_names(owner, inuit):
    owner.begin_with_rows(4, 2)
    owner.paint(LEFT, RIGHT)
    for name, message in [("beginner", "name of a built-in ruleset"), ("a/b", "cannot be kept as")]:
        owner.keep(name)
        expect(owner["#notice"]).to_contain_text(message)
    owner.keep("Bären <i>")
    expect(owner["#kept"]).to_contain_text('Kept as "Bären <i>"')
    owner.go("Holes")
    owner.tap((88.5, 45))
    owner.paint([(88.5, 45)])
    owner.keep("bären <i>")
    owner.press("Cancel")
    assert len(inuit.json("rules")["holes"]) == 8
    owner.press("Keep this box")
    owner.press("Replace")
    expect(owner["#kept"]).to_contain_text("Kept as")
    names = {it["name"]: it["y"] for it in inuit.json("rules")["holes"]}
    assert (names["a1"], names["a1a"]) == (8500, pytest.approx(4500, abs=80))
    owner.go("Start")
    owner.press("Remove")
    owner.press("Remove")
    expect(owner["#known li"]).to_have_count(2)
    assert inuit.json("rules")["name"] == "kayanak-1998"


def test_an_opened_file_changes_only_where_it_is_changed(owner, inuit):
    owner.choose(f'name = "hex"{HEX}'.encode("utf-16"), "hex.toml", "application/toml", "ruleset")
    owner.go("Dice")
    owner.press("Bears")
    owner.keep("hex")
    expect(owner["#kept"]).to_contain_text("Kept as")
    expect(owner.page.get_by_role("button", name="Print ice paper")).to_be_hidden()
    assert (
        inuit("rules hex --toml").stdout
        == write_rules(RULESETS["hex"]) + '\n[symbols]\nfigure = "bear"\n'
    )


def test_work_goes_on_without_the_network_and_in_a_second_tab(owner, server, visit, inuit):
    owner.begin_with_rows(4, 2)
    other = Owner(visit(owner.page.url, beside=owner.page))
    expect(other[".spot[data-name=a1]"]).to_be_visible()
    owner.page.context.set_offline(True)
    owner.paint(LEFT)
    other.paint(RIGHT)
    expect(owner["#connection"]).to_contain_text("No connection")
    expect(owner["#tools"]).to_contain_text("Holes left to paint: 0")
    owner.keep("club")
    expect(owner["#notice"]).to_contain_text("no connection")
    expect(owner["#kept"]).to_contain_text("Not kept yet")
    owner.page.context.set_offline(False)
    expect(owner["#connection"]).to_be_empty()
    owner.press("Keep this box")
    expect(owner["#kept"]).to_contain_text('Kept as "club"')
    assert {it["floe"] for it in inuit.json("rules club")["holes"]} == {"1", "2"}


def test_every_step_fits_a_phone_in_german(server, visit, accessible):
    owner = Owner(visit(editor_of(server), size=(360, 640), has_touch=True, locale="de"))
    owner.choose(photos.photo_of(boards.board(1001), 1001).jpeg)
    expect(owner["#found"]).to_contain_text("Löcher: ")
    for step in owner["#steps ol a"].all_inner_texts():
        owner.go(step)
        accessible(owner.page)
    owner.go("Schollen")
    for part in ("#surface", "#tools .main"):
        expect(owner[part]).to_be_in_viewport(ratio=1)


def test_kept_is_said_only_of_what_the_store_has(owner, inuit):
    owner.press("Open")
    expect(owner["#steps [aria-current]"]).to_have_text("Holes")
    owner.go("Start")
    owner.begin_with_rows(4, 2)
    owner.go("Keep and print")
    expect(owner["#remarks"]).to_contain_text("on no floe yet")
    expect(owner["#kept"]).to_contain_text("Not kept yet")
    owner.paint(LEFT, RIGHT)
    owner.keep("club")
    expect(owner["#kept"]).to_contain_text("New games have it")
    owner.click(owner["[name=isDefault]"])
    owner.press("Keep this box")
    expect(owner["#kept"]).to_contain_text("Choose it under Rules")
    assert inuit.json("rules")["name"] == "kayanak-1998"
    inuit("rules club --forget")
    owner.page.reload()
    expect(owner["#kept"]).to_contain_text("Not kept yet")


def test_what_would_take_work_away_unseen_asks_first(owner):
    holes = boards.board(1001)
    owner.choose(photos.photo_of(holes, 1001, upright=True).jpeg)
    owner.paint(holes[:2])
    owner.go("Names")
    owner.tap(holes[0])
    owner.press("Rename")
    before = owner.box
    for step, label in [("Corners", "Find the holes again"), ("Holes", "Mirror it")]:
        owner.go(step)
        owner.press(label)
        owner.press("Cancel")
        assert owner.box == before
    owner.drag(holes[0], (holes[1][0] - 3, holes[1][1]))
    expect(owner["#remarks"]).to_contain_text("so close together that they may be one: a1, b1")


def test_the_desk_prints_the_ice_paper_of_a_tournaments_own_board(server, visit, inuit):
    Path("box.toml").write_text(write_rules(boards.rules_with(ROWS)))
    inuit("rules box.toml --default")
    page = visit(server.link)
    expect(page.locator("[name=rules]")).to_have_value("our-box")
    open_cup(server)
    inuit("rules our-box --forget")
    page.evaluate("localStorage.setItem('inuit:box:shift', JSON.stringify({ right: 2, down: 0 }))")
    page.goto("about:blank")
    page.goto(server.link)
    with page.context.expect_page() as tab:
        page.get_by_role("button", name="Print ice paper").click()
    expect(tab.value.locator("#names text").first).to_have_attribute("x", "90.5")


def test_the_desk_takes_a_ruleset_file_as_windows_saves_it(server, visit, inuit):
    page = visit(server.link)
    page.fill("[name=title]", "cup")
    page.fill("textarea", "Ada\nBen")
    file = {
        "name": "hex.toml",
        "mimeType": "text/plain",
        "buffer": f'name = "hex"{HEX}'.encode("utf-16"),
    }
    page.get_by_label("Or a file of house rules").set_input_files(file)
    page.get_by_role("button", name="Open the tournament. Children: 2").click()
    expect(page.locator("#steps [aria-current]")).to_have_text("Check-in")
    assert inuit.json("tournament settings cup")["rules"] == "hex"


def test_only_the_organiser_has_an_editor(server, visit):
    server.organiser.post("games", name="g", sheet="players: Ada, Ben")
    page = visit(link(server, "scribe", game="g").replace("/scribe", "/box"))
    expect(page.locator("main")).to_contain_text("does not allow")
