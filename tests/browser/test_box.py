"""From a generated photo to a kept box, its ice paper, and a game on it."""

import math
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from inuit.analysis.simulation import bot_game
from inuit.game.sheets.writer import entry_lines
from inuit.rules.rulesets.reader import parse_rules
from inuit.rules.rulesets.writer import write_rules
from tests.browser.boxes import Owner, printed
from tests.browser.phones import PHONE, Phone, link
from tools.generators import boards, photos

pytestmark = pytest.mark.slow

SEED = 1003
TURNS = 14


def floes_among(places):
    """Five or so at a time, each with a neighbour in its floe."""
    left, floes = sorted(places), []
    while left:
        floe = [left.pop(0)]
        while len(floe) < 5 and (
            near := [it for it in left if min(math.dist(it, at) for at in floe) < 33]
        ):
            floe.append(min(near, key=lambda it: math.dist(it, floe[0])))
            left.remove(floe[-1])
        floes.append(floe)
    return floes


def name_errors(page, rules, shift=(0, 0)):
    size, middle, _ = printed(page)
    assert size == pytest.approx((210, 297), abs=0.3)
    return [
        math.dist(
            middle(it.name, rules.paper == "portrait"),
            (it.x / 100 + shift[0], it.y / 100 + shift[1]),
        )
        for it in rules.holes
    ]


def test_from_a_photo_to_an_audited_game(server, visit, inuit, accessible):
    holes = boards.board(SEED)
    owner = Owner(visit(server.link))
    owner.page.get_by_role("link", name="Your own box").click()
    sent = []
    owner.page.on("request", lambda request: sent.append(len(request.post_data or "")))
    expect(owner["#known"]).to_contain_text("The whole game, on the built-in board (the default)")
    accessible(owner.page)
    owner.choose(photos.photo_of(holes, SEED, upright=True).jpeg)
    expect(owner["#found"]).to_have_text(f"Holes: {len(holes)}")
    accessible(owner.page)
    owner.paint(*floes_among(holes))
    expect(owner["#tools"]).to_contain_text("Holes left to paint: 0")
    for step in ("Holes", "Floes", "Neighbours", "Names", "Dice"):
        owner.go(step)
        accessible(owner.page)
    for label in ("Bears", "Star", "Enter the faces of my dice"):
        owner.press(label)
    for die in ("white", "blue"):
        for face in boards.SEEN_DICE[die]:
            owner.click(owner[f'#{die} [data-face="{face}"]'])
    owner.keep("Our box")
    expect(owner["#kept"]).to_contain_text('Kept as "Our box"')
    expect(owner["#remarks li"]).to_have_count(0)
    accessible(owner.page)
    assert max(sent) < 20_000, "nothing as large as a picture is sent"

    with owner.page.expect_download() as download:
        owner.press("Save it as a file")
    rules = parse_rules(Path(download.value.path()).read_text(encoding="utf-8"))
    assert rules.model_dump(mode="json") == inuit.json("rules our-box")
    assert rules.dice.model_dump(mode="json") == boards.SEEN_DICE
    measured = [(it.x / 100, it.y / 100) for it in rules.holes]
    assert max(min(math.dist(hole, it) for it in measured) for hole in holes) < 2
    assert len(rules.board.floes) == len(floes_among(holes))

    with owner.page.context.expect_page() as tab:
        owner.press("Print ice paper")
    expect(tab.value.locator("#names text")).to_have_count(len(holes))
    errors = name_errors(tab.value, rules)
    print(f"names on the PDF: mean {np.mean(errors):.2f} mm, worst {max(errors):.2f} mm")
    assert max(errors) <= 0.5

    owner.page.get_by_role("link", name="Start a game").click()
    expect(owner["[name=rules]"]).to_have_value("Our box")
    owner["[name=players]"].fill("Ada, Ben")
    owner.press("Start a game")
    expect(owner["#panel"]).to_be_visible()
    (game,) = (it["game"] for it in inuit.json_lines("games"))
    tap_in(
        Phone(visit(link(server, "scribe", game=game), **PHONE)),
        played := bot_game(rules, ["greedy"] * 2, 3),
    )
    tapped = inuit.json(f"replay {game}")
    assert [it["points"] for it in tapped["players"]] == list(played.position_after(TURNS).points)
    assert tapped["open"] == rules.board.named(played.position_after(TURNS).open)
    assert inuit.json(f"audit {game} --strict")["ok"]
    told = inuit(f"replay {game}").stdout
    assert "rolls the bear" in told
    assert "the face" not in told
    assert max(map(len, told.splitlines())) <= 80
    assert all(name in told for name in rules.board.names)


def tap_in(phone, game):
    phone.holes(*entry_lines(game)[0].split()[1:])
    expect(phone['#white [data-face="move 1"]']).to_have_attribute("aria-label", "the bear, 1")
    expect(phone["#figure-0 > use"]).to_have_attribute("href", "#bear-0")
    expect(phone["#sign-choose > use"]).to_have_attribute("href", "#sign-star")
    for stage in game.turns[:TURNS]:
        phone.play(stage.entry)
    phone.saved()
    phone.fits()


@pytest.mark.parametrize("paper", ["landscape", "portrait"])
def test_ice_paper_is_true_to_size_and_moves_as_asked(visit, inuit, paper):
    places = [it if paper == "landscape" else it[::-1] for it in boards.board(SEED + 4)]
    Path("box.toml").write_text(write_rules(rules := boards.rules_with(places, paper=paper)))
    inuit("print ice-paper --rules box.toml --right 2.5 --down -1 -o ice.html")
    page = visit(Path("ice.html").resolve().as_uri())
    assert max(name_errors(page, rules, (2.5, -1))) <= 0.5
    page.evaluate(
        "document.querySelectorAll('#sheet > :not(#ruler), #ruler text').forEach((it) => it.remove())"
    )
    ink = np.argwhere(
        printed(page)[2].render(scale=254 / 72, grayscale=True).to_numpy().squeeze() < 200
    )
    assert np.ptp(ink, axis=0).max() / 10 == pytest.approx(100, abs=0.4)


def test_a_roll_that_the_dice_cannot_show_is_queried_even_without_the_network(server, visit, inuit):
    rules = boards.rules_with(boards.lattice(6, 4, 40), dice=boards.SEEN_DICE)
    server.organiser.post("rulesets", rules_toml=write_rules(rules), default=True)
    server.organiser.post("games", name="g", sheet="players: Ada, Ben\nstart: a1 f4")
    phone = Phone(visit(link(server, "scribe", game="g"), **PHONE))
    expect(phone[".board"]).to_be_visible()
    phone.offline()
    phone.roll("hack 5")
    phone.shows("#panel", "The die of this box has no such face.")
    phone.press("Tap the die again")
    phone.roll("hack 2", 6)
    phone.press("It does show that")
    phone.holes("b1")
    phone.tap("#done")
    phone.offline(False)
    phone.saved()
    assert [(it["code"], it["turn"]) for it in inuit.json("audit g")["findings"]] == [
        ("odd-blue-die", 1)
    ]
