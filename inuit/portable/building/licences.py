"""The notices of all in the portable file that others wrote."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from inuit.portable.building.fetching import PYODIDE, PYTHON, Parts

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


def licences(parts: Parts) -> str:
    """Each part with its holder and licence, each wheel's own notices, and the licences' texts."""
    listed = [(name, *it) for name, it in _IN_PYODIDE.items()]
    listed += (it for wheel in parts.wheels for it in _crates_in(wheel))
    lines = [
        f"{name}\n  Copyright {holder}. Licence: {licence}." for name, holder, licence in listed
    ]
    sections = ["\n".join(lines), *map(_notices_in, parts.wheels)]
    for name in sorted({it for *_, licence in listed for it in re.findall(r"[\w.-]+", licence)}):
        if (path := parts.licence_texts / f"{name}.json").exists():
            sections.append(f"{name}\n\n{json.loads(path.read_bytes())['licenseText']}")
    return f"\n\n{'-' * 60}\n\n".join(sections)


def _notices_in(wheel: Path) -> str:
    with zipfile.ZipFile(wheel) as packed:
        texts = [
            packed.read(it).decode(errors="replace")
            for it in packed.namelist()
            if _NOTICE.search(it)
        ]
    if not texts:
        raise SystemExit(f"{wheel.name} has no licence notice.")
    return "\n\n".join([" ".join(wheel.name.split("-")[:2]), *texts])


def _crates_in(wheel: Path) -> Iterator[tuple[str, str, str]]:
    """What a wheel says is compiled into it."""
    with zipfile.ZipFile(wheel) as packed:
        bills = [
            json.loads(packed.read(it)) for it in packed.namelist() if it.endswith("cyclonedx.json")
        ]
    for it in (component for bill in bills for component in bill["components"]):
        licence = " AND ".join(own["expression"] for own in it.get("licenses", ()))
        if it.get("scope") != "excluded":
            holder = re.sub(" <.*?>", "", it.get("author") or "its authors")
            yield f"{it['name']} {it['version']}", holder, licence
