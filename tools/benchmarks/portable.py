"""How soon the portable file is ready, beside bare Pyodide importing pydantic."""

import contextlib
import functools
import http.server
import json
import shutil
import statistics
import threading

from playwright.sync_api import sync_playwright

from inuit.portable.building.fetching import fetch
from tests.stories import REPLAYS, ROOT
from tools.benchmarks.measuring import report

ROUNDS = 5
NEEDED = ("pydantic", "annotated_types", "typing_")
BARE = """
import { loadPyodide } from "./pyodide/pyodide.mjs";
const wheels = WHEELS.map((it) => fetch(it).then((response) => response.arrayBuffer()));
const pyodide = await loadPyodide();
for (const wheel of wheels) pyodide.unpackArchive(await wheel, "zip", { extractDir: "/lib/python3.14/site-packages" });
pyodide.runPython("from pydantic import BaseModel");
postMessage(null);
"""
PAGE = "<script>new Worker('bare.js', {type: 'module'}).onmessage = () => document.body.append(document.createElement('hr'))</script><body>"


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def bare_pyodide(folder):
    """Its address on loopback. Its files need no unpacking, which is to its advantage."""
    parts = fetch(ROOT / "build/portable", ROOT / "constraints.txt")
    shutil.copytree(parts.pyodide, folder / "pyodide")
    wheels = [it for it in parts.wheels if it.name.startswith(NEEDED)]
    for wheel in wheels:
        shutil.copy(wheel, folder)
    (folder / "bare.js").write_text(BARE.replace("WHEELS", json.dumps([it.name for it in wheels])))
    (folder / "index.html").write_text(PAGE)
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Quiet, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def seconds_until(page, selector):
    """Since the page was asked for."""
    found = f"document.querySelector({selector!r}) && performance.now()"
    return page.wait_for_function(f"() => {found}", polling=20, timeout=120_000).json_value() / 1000


def one_round(playwright, bare):
    def fresh(address):
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(bypass_csp=True)
        page.goto(address, wait_until="commit")
        return browser, page

    browser, page = fresh(bare)
    theirs = seconds_until(page, "hr")
    browser.close()
    browser, page = fresh((ROOT / "dist/inuit.html").as_uri())
    drawn, ready = seconds_until(page, "#cards button"), seconds_until(page, "#built-in button")
    page.set_input_files("#picker", REPLAYS / "game.jsonl")
    opened = seconds_until(page, ".board") - ready
    browser.close()
    return theirs, drawn, ready, opened


def run(folder):
    with bare_pyodide(folder) as bare, sync_playwright() as playwright:
        rounds = [one_round(playwright, bare) for _ in range(ROUNDS)]
    theirs, drawn, ready, opened = map(statistics.median, zip(*rounds, strict=True))
    detail = f"{ready:.1f} s against {theirs:.1f} s"
    report(
        "The portable file is ready, beside bare Pyodide and pydantic",
        ready / theirs,
        detail,
        at_most=1.3,
    )
    size = (ROOT / "dist/inuit.html").stat().st_size / 10**6
    print(
        f"  Of {size:.1f} MB, the first screen is drawn after {drawn:.1f} s. The first game opens in {opened:.1f} s."
    )
