"""A teacher at the study page."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.mice import Mouse

_DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


class Teacher(Mouse):
    def press(self, label):
        super().press(label)
        self.waits()

    def waits(self):
        expect(self['#main[aria-busy="true"], .busy']).to_have_count(0)

    def follow(self, label):
        self.click(self.page.get_by_role("link", name=label, exact=True).first)

    def more(self, label):
        self.press("More")
        self.press(label)

    def holes(self, *names):
        for name in names:
            self.click(self[f"[data-name={name}]"])
            self.waits()

    def turn(self, number):
        self.page.fill("#slider", str(number))

    def drop(self, *paths):
        self.page.evaluate(_DROP, [[Path(it).name, list(Path(it).read_bytes())] for it in paths])
        self.waits()

    def shows(self, selector, text):
        expect(self[selector]).to_contain_text(text)

    def names_of(self, selector):
        return self[selector].evaluate_all("holes => holes.map(it => it.dataset.name)")

    def saved_by(self, action):
        """Where the file went that an action downloads."""
        with self.page.expect_download() as download:
            action()
        download.value.save_as(path := Path(download.value.suggested_filename).resolve())
        return path
