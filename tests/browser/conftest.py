import contextlib
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.browser.desks import Desk, open_cup
from tests.browser.phones import PHONE, Phone, link
from tests.browser.teachers import Teacher
from tests.conftest import need
from tests.serving import roster_of
from tests.stories import ROOT

expect.set_options(timeout=20_000)

# Every page runs without what came after Safari 15.0.
AS_SAFARI_15 = """
for (const [owner, ...names] of [
  [Array.prototype, "at", "findLast", "findLastIndex", "toSorted", "toReversed", "toSpliced", "with"],
  [String.prototype, "at"],
  [Object, "hasOwn", "groupBy"],
  [Promise, "withResolvers"],
  [AbortSignal, "timeout", "any"],
  [AbortSignal.prototype, "throwIfAborted", "reason"],
  [Crypto.prototype, "randomUUID"],
  [Navigator.prototype, "locks"],
  [HTMLDialogElement.prototype, "showModal", "show", "close"],
  [HTMLFormElement.prototype, "requestSubmit"],
  [ReadableStream.prototype, Symbol.asyncIterator],
  [URLSearchParams.prototype, "size"],
  [window, "structuredClone", "BroadcastChannel", "SharedWorker", "requestIdleCallback"],
]) for (const name of names) delete owner[name];
"""
WITH_TOOLS = 'try { sessionStorage.setItem("inuit:tools", "true") } catch {}'


@pytest.fixture(scope="package")
def browser():
    program = need(
        next(
            filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
        ),
        "Chromium",
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program,
            # A browser takes loopback for secure. Under this name it is as on a school's network.
            args=[
                "--disable-background-networking",
                "--host-resolver-rules=MAP cup.test 127.0.0.1",
            ],
        )


@pytest.fixture
def visit(browser):
    """Opens an address in a fresh browser. A script error or a blocked script fails the test."""
    errors = []

    def note(message):
        if re.search("Content Security Policy|is not a function|Cannot read", message.text):
            errors.append(message.text)

    with contextlib.ExitStack() as stack:

        def open_page(url, size=(1280, 720), beside=None, tools=True, **options):
            """With `beside`, it is another tab of that page's browser.

            With `tools`, the teacher has asked for hers already.
            """
            options = {"reduced_motion": "reduce", "service_workers": "block"} | options
            if beside:
                context = beside.context
            else:
                context = stack.enter_context(
                    browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
                )
                context.add_init_script(AS_SAFARI_15)
                context.add_init_script(WITH_TOOLS if tools else "")
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("console", note)
            page.requests = []
            page.on("request", lambda request: page.requests.append(request.url))
            page.goto(url)
            return page

        open_page.errors = errors
        yield open_page
    assert errors == []


@pytest.fixture
def accessible():
    def check(page):
        results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (
            "the page is too wide"
        )

    return check


@pytest.fixture
def scribe(server, visit):
    """A phone on the scribe's page of the game "g", which has these lines."""

    def open_game(*lines, players="Ada, Ben", start="c3 g7", **options):
        sheet = [f"players: {players}", *([f"start: {start}"] if start else []), *lines]
        server.organiser.post("games", name="g", sheet="\n".join(sheet))
        phone = Phone(visit(link(server, "scribe", game="g"), **PHONE, **options))
        expect(phone[".board"]).to_be_visible()
        return phone

    return open_game


@pytest.fixture
def desk(server, visit):
    """The desk at round 1 of seven children."""
    open_cup(server)
    opened = Desk(visit(server.link))
    expect(opened.table(2)).to_be_visible()
    return opened


@pytest.fixture
def portable():
    """The address of the portable file, which `make test-slow` builds first."""
    path = ROOT / "dist" / "inuit.html"
    need(path.exists(), "dist/inuit.html (make portable)")
    return path.as_uri()


@pytest.fixture
def study(request, visit):
    """Opens the study page, on the service or from the portable file without any network."""

    def open_page(host="service", **options):
        if host == "portable":
            address, options["offline"] = request.getfixturevalue("portable"), True
        else:
            address = request.getfixturevalue("server").link.replace("/organiser", "/study")
        teacher = Teacher(visit(address, **{"size": (1024, 768)} | options))
        expect(teacher["#built-in button"]).to_have_count(3, timeout=60_000)
        return teacher

    return open_page


@pytest.fixture
def cup(server):
    """A tournament of four at one table, and the game of its first round."""
    roster = roster_of("Zoltana\nQuirin\nXaver\nYvette")
    server.organiser.post("tournaments", name="cup", roster=roster)
    server.organiser.write("tournaments/cup", "rounds")
    game = server.organiser.post("tournaments/cup/tables/1/game")["latest"]["tables"][0]["game"]
    server.organiser.write(f"games/{game['id']}", "turns", line="start: c3 g7 c7 g3")
    return game["id"]
