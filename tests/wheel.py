"""Builds a wheel, compares it with the tree, and runs it from a clean environment elsewhere."""

import os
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
)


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
    for command in COMMANDS:
        run(programs / "inuit", *command.split(), cwd=scratch, env=settings)
    serve = "from inuit.service.application import create_app; create_app().openapi()"
    run(programs / "python", "-c", serve, cwd=scratch, env=settings)
    print(f"{wheel.name} has all {len(packed)} files, and runs outside the checkout.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
