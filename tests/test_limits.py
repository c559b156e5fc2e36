"""Each stated limit refuses in a process that is given little memory and little processor time."""

import io
import struct
import zipfile
from pathlib import Path

import pytest

from tests.stories import REPLAYS, process

resource = pytest.importorskip("resource")
MIB = 2**20
RECORD = (REPLAYS / "game.jsonl").read_bytes()


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (600 * MIB, 600 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def bomb(name, *, lying=False):
    """A small ZIP file that unpacks to 700 MiB. A lying one claims to hold 100 bytes."""
    with (
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
        file.open(name, "w") as member,
    ):
        for _ in range(700):
            member.write(bytes(MIB))
    content = packed.getvalue()
    return (
        content.replace(struct.pack("<I", 700 * MIB), struct.pack("<I", 100)) if lying else content
    )


CASES = {
    "a huge record": ("replay a.jsonl", None, "larger than the limit of 128 MiB"),
    "a huge sheet": ("record g.jsonl --from a.txt", None, "larger than the limit of 8 MiB"),
    "a long line": ("replay a.jsonl", lambda: RECORD + b"1" * 50 * MIB, "longer than the limit"),
    "deep nesting": ("replay a.jsonl", lambda: RECORD + b"[" * (MIB - 1), "nested deeper"),
    "many events": ("replay a.jsonl", lambda: b"{}\n" * 30_000_000, "200000 events"),
    "many empty lines": ("replay a.jsonl", lambda: b"\n" * 50 * MIB + b"x", "a.jsonl:"),
    "many bytes of no encoding": ("replay a.jsonl", lambda: b"\xff\n" * 20 * MIB, "a.jsonl"),
    "a long name": (
        "record g.jsonl --from a.txt",
        lambda: b"players: A, " + b"x" * 7 * MIB,
        "the limit is 80",
    ),
    "many turns": (
        "record g.jsonl --from a.txt",
        lambda: b"players: A, B\nstart: a1 i9\n" + b"skip\n" * 1_000_000,
        "200000 events",
    ),
    "many entrants": ("tournament new cup --roster a.csv", lambda: b"Ada\n" * 5001, "at most 5000"),
    "a long turn": (
        "record g.jsonl --from a.txt",
        lambda: b"players: A, B\nstart: a1 i9\nhack 2 " + b"and the " * (MIB - 10) + b"=",
        "the limit is",
    ),
    "a long sighting": (
        "record g.jsonl --from a.txt",
        lambda: b"players: A, B\nstart: a1 i9\nseen: " + b"open a1;" * 1_000_000,
        "the limit is 100000",
    ),
    "many cells": (
        "tournament new cup --roster a.csv",
        lambda: (b"a;,|\t" * 80 + b"\n") * 19_000,
        "a.csv",
    ),
    "unclosed tags": (
        "tournament new cup --roster a.xls",
        lambda: b"<table><tr><td>" + b"<a " * 2 * MIB,
        "a.xls",
    ),
    "an archive bomb": ("audit a.zip", lambda: bomb("tournament.jsonl"), "unpacks to more"),
    "a lying archive": (
        "audit a.zip",
        lambda: bomb("tournament.jsonl", lying=True),
        "cannot be unpacked",
    ),
    "a lying workbook": (
        "tournament new cup --roster a.xlsx",
        lambda: bomb("xl/workbook.xml", lying=True),
        "cannot be unpacked",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_a_limit_refuses_within_a_cap(case):
    command, content, words = CASES[case]
    with Path(command.split()[-1]).open("wb") as file:
        file.write(content()) if content else file.truncate(4096 * MIB)
    result = process(*command.split(), preexec_fn=capped)
    assert result.returncode == 1
    assert words in (result.stdout + result.stderr).decode()
    assert b"Traceback" not in result.stderr


def test_a_record_is_not_made_larger_than_can_be_read(inuit, game, monkeypatch):
    inuit.record(game, "start: a1 i9")
    for module in ("chain", "file"):
        monkeypatch.setattr(f"inuit.log.{module}.LARGEST_RECORD", limit := MIB + 50_000)
    lines = f"hack 0 # {'x' * 4000}\n" * 300
    assert "larger than the limit of 1 MiB" in inuit(f"record {game}", stdin=lines, status=1).stderr
    assert inuit.json(f"audit {game}")["ok"]
    assert 50_000 < len(inuit(f"export {game}").stdout_bytes) <= limit


def test_an_export_that_cannot_be_read_back_says_so(inuit, sample, monkeypatch):
    monkeypatch.setattr("inuit.features.exporting.exporting.LARGEST_TYPED_FILE", 100)
    assert "larger than inuit can read back" in inuit("export game.jsonl -o g.txt").stderr


@pytest.mark.parametrize(
    ("command", "encoding"), [("record g.jsonl --from -", "utf-8"), ("record g.jsonl", "utf-16")]
)
def test_a_piped_sheet_over_the_limit_is_refused_and_not_cut_off(inuit, command, encoding):
    sheet = "players: Ada, Ben\nstart: a1 i9\n" + (" " * 999 + "\n") * 9000 + "skip\n"
    result = inuit(command, stdin=sheet.encode(encoding), status=1)
    assert "larger than the limit of 8 MiB" in result.stderr
    assert not Path("g.jsonl").exists()
