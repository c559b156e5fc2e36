"""Builds a wheel, compares it with the tree, and runs it from a clean environment elsewhere."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
FOLDERS = ("inuit", "events", "replays", "migrations")
COMMANDS = (
    "--version",
    "demo",
    "demo --tournament --lang de",
    "lessons weather",
    "import weather.jsonl",
    "replay weather --svg weather.svg",
    "play bots --bot greedy --bot random",
    "audit --all",
    "record four.jsonl --from four-players.txt",
    "replay four.jsonl",
    "audit four.jsonl --strict",
    "fork four.jsonl what-if.jsonl --redo 12",
    "simulate --bot mybot:choose --bot greedy --games 20",
)
LIBRARY = """
import json, pathlib, sys, inuit

assert sys.prefix in inuit.__file__
*lines, last = [it for it in pathlib.Path("four-players.txt").read_text("utf-8").splitlines() if it]
inuit.Game.from_sheet("\\n".join(lines)).play(last).save("game.jsonl")
game = inuit.load("game.jsonl")
states = map(json.loads, pathlib.Path("four-players.states.jsonl").read_bytes().splitlines())
assert [it.as_json()["players"] for it in game.positions()] == [it["players"] for it in states]
assert game.audit(strict=True).ok and game._repr_svg_().startswith("<svg")
assert ("move", "b7") in [(it.verb, it.hole) for it in game.fork(12, redo=True).legal_actions()]
"""


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, **options)


def main(scratch):
    run(sys.executable, "-m", "build", "--outdir", scratch, ROOT, stderr=subprocess.DEVNULL)
    (wheel,) = scratch.glob("*.whl")
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    paths = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))
    files = (
        path.relative_to(ROOT).as_posix()
        for path in paths
        if path.is_file() and path.suffix != ".pyc"
    )
    expected = {f"inuit/{name.removeprefix('inuit/')}" for name in files}
    if packed != expected:
        sys.exit(
            f"The wheel lacks {sorted(expected - packed)} and has too much: {sorted(packed - expected)}"
        )
    venv.create(scratch / "env", with_pip=True)
    programs = scratch / "env" / "bin"
    run(programs / "pip", "install", "--quiet", "-c", ROOT / "constraints.txt", wheel)
    settings = {key: it for key, it in os.environ.items() if key != "PYTHONPATH"}
    settings |= {"INUIT_DB": str(scratch / "store.db"), "TMPDIR": str(scratch)}
    for path in ROOT.glob("tests/reference/four-players.*"):
        shutil.copy(path, scratch)
    (scratch / "mybot.py").write_text("def choose(position): return position.legal_actions()[0]")
    run(programs / "python", "-c", LIBRARY, cwd=scratch, env=settings)
    for command in COMMANDS:
        run(programs / "inuit", *command.split(), cwd=scratch, env=settings)
    serve = "from inuit.service.application import create_app; create_app().openapi()"
    run(programs / "python", "-c", serve, cwd=scratch, env=settings)
    print(f"{wheel.name} has all {len(packed)} files, and runs outside the checkout.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
