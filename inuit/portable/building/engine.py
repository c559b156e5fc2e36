"""What the worker unpacks: Pyodide, and all Python as bytecode, so that it need compile none."""

import gzip
import io
import json
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path

import inuit
from inuit.portable.building.fetching import PYTHON, Parts, program

_PACKAGE = Path(inuit.__file__).parent
_SITE = f"lib/python{PYTHON}/site-packages"
_OURS_LEFT_OUT = (
    *("api/", "cli/", "service/", "log/sql/", "views/terminal/", "portable/building/"),
    *("analysis/statistics/", "tournament/rosters/"),
    *(f"web/{page}/" for page in ("box", "desk", "play", "portable", "scribe", "study", "wall")),
)
_THEIRS_LEFT_OUT = ("pydantic/v1/", "pydantic/mypy", "olefile/olefile2")
_STANDARD_LEFT_OUT = (
    *("_pyrepl/", "dbm/", "doctest", "ftplib", "imaplib", "mailbox", "multiprocessing/", "pdb"),
    *("_pyio", "_pydatetime", "tarfile", "pickletools", "poplib", "pydoc", "smtplib"),
    *("unittest/", "wsgiref/", "xmlrpc/"),
)
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def engine(parts: Parts) -> bytes:
    """One gzipped bundle: a line of JSON with each file's name and size, and then their bytes."""
    with zipfile.ZipFile(parts.pyodide / "python_stdlib.zip") as packed:
        names = (name for name in packed.namelist() if not name.startswith(_STANDARD_LEFT_OUT))
        standard = {name: packed.read(name) for name in names if not name.endswith("/")}
    site = dict([*_libraries(parts), *_ours()])
    lock = json.loads((parts.pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    members = {name: (parts.pyodide / name).read_bytes() for name in _RUNTIME} | {
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": _stored(_compiled(standard, parts.pyodide)),
        **{f"/{_SITE}/{name}": content for name, content in _compiled(site, parts.pyodide).items()},
    }
    index = json.dumps({name: len(content) for name, content in members.items()})
    return gzip.compress(b"".join([index.encode(), b"\n", *members.values()]), mtime=0)


def _libraries(parts: Parts) -> Iterator[tuple[str, bytes]]:
    for wheel in parts.wheels:
        with zipfile.ZipFile(wheel) as packed:
            for name in packed.namelist():
                is_needed = name.endswith((".py", ".bin", "emscripten.so")) and ".data/" not in name
                if is_needed and not name.startswith(_THEIRS_LEFT_OUT):
                    yield name, packed.read(name)


def _ours() -> Iterator[tuple[str, bytes]]:
    replays = Path(str(files("inuit.replays")))
    for name, path in _files_in(_PACKAGE):
        if not name.startswith(_OURS_LEFT_OUT):
            yield f"inuit/{name}", path.read_bytes()
    for name, path in _files_in(replays):
        if path.suffix in (".py", ".txt"):
            yield f"inuit/replays/{name}", path.read_bytes()


def _files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.suffix not in (".pyc", ".po"):
            yield path.relative_to(folder).as_posix(), path


def _compiled(members: Mapping[str, bytes], pyodide: Path) -> dict[str, bytes]:
    """These files with bytecode for each source, which only Pyodide's own Python can make."""
    script = Path(__file__).with_name("compile.mjs")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "files.zip")).write_bytes(_stored(members))
        subprocess.run([program("node"), script, pyodide.resolve(), path], check=True)
        with zipfile.ZipFile(path) as packed:
            return {name: packed.read(name) for name in packed.namelist()}


def _stored(members: Mapping[str, bytes]) -> bytes:
    """A ZIP file that is not compressed, as the bundle is, and that is the same on any day."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
        for name, member in members.items():
            packed.writestr(zipfile.ZipInfo(name), member)
    return content.getvalue()
