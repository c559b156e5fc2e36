"""A mouse at the organiser's desk, and tournaments with generated names."""

import itertools

from playwright.sync_api import expect

from tests.serving import roster_of

CUP = "tournaments/cup"
SHORT_NAMES = ["Ada", "Ben", "Cleo", "Dara", "Emil", "Fee", "Gus"]


def long_names(count):
    """Names that differ only near their ends, and two that are equal."""
    first = ["Maximiliane-Charlotte", "Konstantin-Alexander", "Mohammed Abdelrahman", "Zoë"]
    last = ["von Hohenberg-Sigmarsheim", "Papadopoulou-Vandenberghe", "Oluwaseun-Adebayo"]
    ends = ["Berg", "Burg", "Bach", "Buch", "Beck", "Bock", "Kern", "Korn", "Lang", "Lung"]
    names = (f"{a} {b}-{c}" for c, b, a in itertools.product(ends, last, first))
    return [*itertools.islice(names, count - 2), "Anna Müller", "Anna Müller"]


def open_cup(server, names=SHORT_NAMES, name="cup", **options):
    """A tournament whose first round is seated. Seven sit at a table of four and one of three."""
    roster = roster_of(*names)
    server.organiser.post("tournaments", name=name, roster=roster, seed=1, **options)
    return server.organiser.write(f"tournaments/{name}", "rounds")


def tables(server):
    return server.organiser.get(CUP)["latest"]["tables"]


def names_at(server, table):
    return [it["label"] for it in tables(server)[table - 1]["players"]]


def hand_in_slips(server):
    """The first seat of each table wins."""
    for it in tables(server):
        points = [9, 7, 5, 3][: len(it["players"])]
        server.organiser.write(CUP, "results", table=it["table"], points=points)


def start_game(server, table, *lines):
    started = server.organiser.post(f"{CUP}/tables/{table}/game")["latest"]["tables"][table - 1]
    start = "start: " + " ".join(["a1", "i9", "a9", "i1"][: len(started["players"])])
    for line in (start, *lines):
        position = server.organiser.write(f"games/{started['game']['id']}", "turns", line=line)
    return position


class Desk:
    def __init__(self, page):
        self.page = page

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def table(self, number):
        return self.page.get_by_role("form", name=f"Table {number}", exact=True)

    def button(self, label, within=None):
        within = within or self["#panel" if self["#panel"].is_visible() else "#main"]
        return within.get_by_role("button", name=label, exact=True)

    def press(self, label, within=None):
        """One click, which is slow enough not to be the second of a double click."""
        self.page.wait_for_timeout(420)
        self.button(label, within).click()

    def more(self, label):
        self.press("More...")
        self.press(label)

    def answer(self, label, **fields):
        for name, value in fields.items():
            self[f"#panel [name={name}]"].fill(value)
        self.press(label, self["#panel"])
        expect(self["#panel .main[aria-disabled]"]).to_have_count(0)  # Until the service answers.

    def go(self, step):
        link = self["#steps"].get_by_role("link", name=step, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")

    def type(self, words):
        for word in words.split():
            self.page.keyboard.type(word)
            self.page.keyboard.press("Enter")

    def type_short_slip(self, words):
        """A table that is not full takes one Enter more."""
        self.type(words)
        self.page.keyboard.press("Enter")

    def shows(self, selector, text):
        expect(self[selector]).to_contain_text(text)

    def new_tab(self, label):
        with self.page.context.expect_page() as opened:
            self.press(label)
        return opened.value

    def download(self, label):
        with self.page.expect_download() as saved:
            self.press(label)
        saved.value.save_as(name := saved.value.suggested_filename)
        return name
