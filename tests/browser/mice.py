"""A hand on a mouse, whose clicks are never meant as double ones."""

import contextlib
import math
import time


class Mouse:
    def __init__(self, page):
        self.page, self._last = page, ((-99, -99), 0)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, label):
        self.click(self.page.get_by_role("button", name=label, exact=True).last)

    def click(self, target):
        middle = """(it) => {
          it.scrollIntoView({ block: "nearest" });
          const { x, y, width, height } = it.getBoundingClientRect();
          return [x + width / 2, y + height / 2];
        }"""
        self._wait_out(target.evaluate(middle))
        target.click()

    @contextlib.contextmanager
    def holding(self, target):
        """A slow click, during which something else happens."""
        target.hover()
        self.page.mouse.down()
        yield
        self.page.wait_for_timeout(700)
        self.page.mouse.up()

    def _wait_out(self, at):
        """A tap that is not meant as the second of a double tap."""
        if math.dist(at, self._last[0]) < 20:
            self.page.wait_for_timeout(max(0, self._last[1] + 0.5 - time.monotonic()) * 1000)
        self._last = at, time.monotonic()
