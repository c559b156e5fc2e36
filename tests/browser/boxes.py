"""An owner at the editor."""

import json

import pypdfium2
from playwright.sync_api import expect

from tests.browser.mice import Mouse

MM = 25.4 / 72


def editor_of(server):
    return server.link.replace("/organiser", "/box")


class Owner(Mouse):
    @property
    def box(self):
        kept = self.page.evaluate("localStorage.getItem('inuit:box:history')")
        return json.loads(kept)["now"]["box"]

    @property
    def places(self):
        return [(it["x"], it["y"]) for it in self.box["holes"]]

    def choose(self, content, name="photo.jpg", kind="image/jpeg", field="photo"):
        self[f"[name={field}]"].set_input_files({"name": name, "mimeType": kind, "buffer": content})

    def go(self, step):
        self.click(self["#steps"].get_by_role("link", name=step, exact=True))
        expect(self["#steps [aria-current]"]).to_have_text(step)

    def on_screen(self, place):
        """Where a place of the picture is."""
        self["#surface"].scroll_into_view_if_needed()
        return self.page.evaluate(
            "([x, y]) => { const at = new DOMPoint(x, y).matrixTransform(surface.getScreenCTM()); return [at.x, at.y] }",
            list(place),
        )

    def tap(self, *places):
        for place in places:
            self._wait_out(at := self.on_screen(place))
            self.page.mouse.click(*at)

    def drag(self, first, *places):
        self.page.mouse.move(*self.on_screen(first))
        self.page.mouse.down()
        for place in places:
            self.page.mouse.move(*self.on_screen(place), steps=2)
        self.page.mouse.up()

    def begin_with_rows(self, columns, rows, spacing=40):
        for name, value in {"columns": columns, "rows": rows, "spacing": spacing}.items():
            self[f"[name={name}]"].fill(str(value))
        self.press("Start with these rows")
        expect(self[".spot[data-name=a1]"]).to_be_visible()

    def paint(self, *floes):
        self.go("Floes")
        for floe in floes:
            self.tap(*floe)
            self.press("Next floe")

    def keep(self, name):
        self.go("Keep and print")
        self["[name=name]"].fill(name)
        self.press("Keep this box")


def printed(page):
    """The page as a PDF: its size, and the middle of each bold word as on a landscape sheet, in mm."""
    (sheet,) = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    text, (width, height) = sheet.get_textpage(), sheet.get_size()

    def middle(word, upright=False):
        """Along a word, that of all its ink; across it, that of its last digit."""
        found = text.search(word, match_case=True, match_whole_word=True)
        first, count = found.get_next()
        assert found.get_next() is None
        boxes = [text.get_charbox(at) for at in range(first, first + count)]
        left, bottom, right, top = (
            pick(it)
            for pick, it in zip((min, min, max, max), zip(*boxes, strict=True), strict=True)
        )
        last = boxes[-1]
        if upright:
            return (left + right) / 2 * MM, (height - (last[1] + last[3]) / 2) * MM
        return (height - (bottom + top) / 2) * MM, 210 - (last[0] + last[2]) / 2 * MM

    return (width * MM, height * MM), middle, sheet
