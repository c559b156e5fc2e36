"""The parts that others wrote, with their notices. They are pinned, fetched and never committed."""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

PYODIDE = "314.0.8"
PYTHON = "3.14"
_LICENCE_TEXTS = "spdx-license-list@6.12.0"
_LIBRARIES = {
    "pyemscripten_2026_0_wasm32": ["msgspec", "pydantic-core"],
    "any": [
        "annotated-types",
        "chardet",
        "defusedxml",
        "et-xmlfile",
        "jinja2",
        "olefile",
        "openpyxl",
        "pydantic",
        "typing-extensions",
        "typing-inspection",
        "xlrd",
    ],
    # It has no wheel for every platform. Its compiled part is optional, and is left out.
    "manylinux2014_x86_64": ["markupsafe"],
}


_IN_PYODIDE = {
    f"Pyodide {PYODIDE}, whose source is at https://github.com/pyodide/pyodide": (
        "the Pyodide contributors and Mozilla",
        "MPL-2.0",
    ),
    f"CPython {PYTHON}, with its standard library compiled and a few modules left out": (
        "the Python Software Foundation",
        "Python-2.0.1",
    ),
    "Emscripten": ("the Emscripten authors", "MIT"),
    "musl": ("Rich Felker and others", "MIT"),
    "libc++ and compiler-rt": ("the LLVM project", "Apache-2.0 WITH LLVM-exception"),
    "libffi": ("Anthony Green, Red Hat, Inc. and others", "MIT"),
    "Expat": (
        "the Thai Open Source Software Center, Clark Cooper and the Expat maintainers",
        "MIT",
    ),
    "HACL*": ("INRIA, CMU, Microsoft Corporation and the HACL* contributors", "MIT"),
    "mpdecimal": ("Stefan Krah", "BSD-2-Clause"),
    "zlib": ("Jean-loup Gailly and Mark Adler", "Zlib"),
    "bzip2": ("Julian Seward", "bzip2-1.0.6"),
    "Zstandard": ("Meta Platforms, Inc. and affiliates", "BSD-3-Clause"),
}
"""Pyodide's npm package has no notices, so they are listed here. SQLite and XZ ask for none."""
_NOTICE = re.compile(r"\.dist-info/(.*/)?(LICEN[CS]E|COPYING|NOTICE|AUTHORS)[^/]*$", re.IGNORECASE)


class Parts(NamedTuple):
    """The paths of the downloaded parts."""

    pyodide: Path
    licence_texts: Path
    wheels: list[Path]


def fetch(cache: Path, constraints: Path) -> Parts:
    """Download them with npm and pip, unless the cache has them for these very pins."""
    pins = Path(__file__).read_bytes() + constraints.read_bytes()
    folder = cache / sha256(pins).hexdigest()[:12]
    if not folder.exists():
        shutil.rmtree(draft := cache / "fetching", ignore_errors=True)
        draft.mkdir(parents=True)
        _from_npm(f"pyodide@{PYODIDE}", draft / "pyodide")
        _from_npm(_LICENCE_TEXTS, draft / "licences")
        for command in _pip_commands(draft, constraints):
            subprocess.run(command, check=True)
        draft.rename(folder)
    texts = folder / "licences" / "licenses"
    return Parts(folder / "pyodide", texts, sorted(folder.glob("*.whl")))


def program(name: str) -> str:
    """The path of `node` or `npm`."""
    return shutil.which(name) or sys.exit(f"Building the portable file needs {name}.")


def _from_npm(package: str, target: Path) -> None:
    command = [program("npm"), "pack", "--loglevel=error", package]
    name = subprocess.check_output(command, cwd=target.parent, text=True).split()[-1]
    with tarfile.open(target.parent / name) as packed:
        for member in packed:
            path = (target / member.name.removeprefix("package/")).resolve()
            if (content := packed.extractfile(member)) and path.is_relative_to(target.resolve()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.read())


def _pip_commands(target: Path, constraints: Path) -> Iterator[list[str]]:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}"]
    for platform, names in _LIBRARIES.items():
        yield [*pip, f"--platform={platform}", "-c", str(constraints), "-d", str(target), *names]


def licences(parts: Parts) -> str:
    """Each part with its holder and licence, each wheel's own notices, and the licences' texts."""
    listed = [(name, *notice) for name, notice in _IN_PYODIDE.items()]
    listed += (crate for wheel in parts.wheels for crate in _crates_in(wheel))
    lines = [
        f"{name}\n  Copyright {holder}. Licence: {licence}." for name, holder, licence in listed
    ]
    sections = ["\n".join(lines), *map(_notices_in, parts.wheels)]
    for name in sorted(
        {name for *_, licence in listed for name in re.findall(r"[\w.-]+", licence)}
    ):
        if (path := parts.licence_texts / f"{name}.json").exists():
            sections.append(f"{name}\n\n{json.loads(path.read_bytes())['licenseText']}")
    return f"\n\n{'-' * 60}\n\n".join(sections)


def _notices_in(wheel: Path) -> str:
    with zipfile.ZipFile(wheel) as packed:
        texts = [
            packed.read(member).decode(errors="replace")
            for member in packed.namelist()
            if _NOTICE.search(member)
        ]
    if not texts:
        raise SystemExit(f"{wheel.name} has no licence notice.")
    return "\n\n".join([" ".join(wheel.name.split("-")[:2]), *texts])


def _crates_in(wheel: Path) -> Iterator[tuple[str, str, str]]:
    """What a wheel says is compiled into it."""
    with zipfile.ZipFile(wheel) as packed:
        bills = [
            json.loads(packed.read(member))
            for member in packed.namelist()
            if member.endswith("cyclonedx.json")
        ]
    for crate in (component for bill in bills for component in bill["components"]):
        licence = " AND ".join(own["expression"] for own in crate.get("licenses", ()))
        if crate.get("scope") != "excluded":
            holder = re.sub(" <.*?>", "", crate.get("author") or "its authors")
            yield f"{crate['name']} {crate['version']}", holder, licence
