"""A finger on a small phone."""

import math
import time

from playwright.sync_api import expect

from inuit.rules.actions import VERBS

PHONE = {"size": (360, 560), "has_touch": True, "is_mobile": True}


def link(server, role, **scope):
    return server.organiser.post("links", role=role, **scope)["url"]


def lines_of(server, game="g"):
    """The saved turns and all that follows them, as a sheet has them."""
    entries = server.organiser.get(f"games/{game}/entries")["entries"]
    return [it["text"] for it in entries[1:]]


class Phone:
    def __init__(self, page):
        self.page, self.taps, self._last = page, 0, (-99, -99, 0)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def tap(self, target, off=(0, 0), *, twice=False):
        """One tap, which is slow enough not to be the second of a double tap; or a double tap."""
        target = self[target] if isinstance(target, str) else target
        box = None
        while box is None:  # A button that is drawn anew just then has no box.
            target.tap(trial=True)
            box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2 + off[0], box["y"] + box["height"] / 2 + off[1]
        if math.dist((x, y), self._last[:2]) < 20:
            self.page.wait_for_timeout(max(0, self._last[2] + 0.45 - time.monotonic()) * 1000)
        self.page.evaluate(
            "() => { window.clicked = new Promise((done) => addEventListener('click', done, {capture: true, once: true})) }"
        )
        for _ in range(1 + twice):
            self.page.touchscreen.tap(x, y)
        self.page.evaluate("window.clicked.then(() => {})")
        self.taps, self._last = self.taps + 1, (x, y, time.monotonic())

    def press(self, label, **how):
        self.tap(self.page.get_by_role("button", name=label, exact=True), **how)

    def roll(self, white, blue=None):
        self.tap(f'#white [data-face="{white}"]')
        if blue is not None:
            self.tap(f'#blue [data-face="{blue}"]')

    def holes(self, *names, **how):
        for name in names:
            self.tap(f"[data-name={name}][role=button]", **how)

    def dip(self, hole, big=0, small=0):
        self.holes(hole)
        self.tap(f'[data-catch="{big},{small}"]')

    def hack(self, *holes):
        """A turn with dots to spare, which therefore needs Done."""
        self.roll("hack 3", 3)
        self.holes(*holes)
        self.tap("#done")

    def more(self, choice):
        self.tap("#more")
        self.press(choice)

    def answer(self, button, **fields):
        for name, value in fields.items():
            self.page.fill(f"#panel [name={name}]", value)
        self.tap(self["#panel"].get_by_role("button", name=button, exact=True))

    def undo_turn(self):
        self.tap("#undo")
        self.tap("#undo-all")

    def open_turn(self, number, kind="turn"):
        self.tap("#turns")
        self.tap(f'[data-line="{kind} {number}"]')

    def play(self, entry, *, is_online=True):
        """A recorded turn, with no tap that the page does not ask for."""
        roll, heading = entry.roll, self["#state"].inner_text()
        self.roll(
            f"{roll.symbol} {roll.white}", "+".join(str(it) for it in (roll.blue, roll.sign) if it)
        )
        for action in entry.actions:
            if is_online:
                self.settle()
            verb = self[f"[data-verb={VERBS[type(action)]}]"]
            if verb.count() and verb.get_attribute("aria-pressed") != "true":
                self.tap(verb)
            self.holes(action.hole)
            if catch := getattr(action, "catch", None):
                self.tap(f'[data-catch="{catch.big},{catch.small}"]')
        if is_online:
            self.settle()
        if self["#state"].inner_text() == heading:
            self.tap("#done")

    def settle(self):
        """Wait until the service has said what it thinks of the last tap."""
        expect(self["#main"]).not_to_have_attribute("data-asking", "true")

    def shows(self, selector, text):
        expect(self[selector]).to_contain_text(text)

    def saved(self):
        expect(self["#saved"]).to_have_text("All saved")

    def waiting(self, count):
        expect(self["#saved"]).to_have_text(f"Not saved yet: {count}")

    def offline(self, is_offline=True):
        self.page.context.set_offline(is_offline)

    def fits(self):
        size = "[document.documentElement.scrollWidth, document.body.scrollHeight]"
        assert self.page.evaluate(size) == list(self.page.viewport_size.values())
