import csv
import io
from pathlib import Path

TURNS = [
    "start: c3 g7",
    "hack 2+1 b2 c2",
    "unseen",
    "fish 2+1 b2=_ c2=1b",
    "skip",
    "fish 2+1 b2=0 # a;b,=c",
]


def rows(result, separator=","):
    return list(
        csv.DictReader(io.StringIO(result.stdout_bytes.decode("utf-8-sig")), delimiter=separator)
    )


def test_a_catch_that_was_not_seen_is_empty_and_none_is_0(inuit):
    inuit.record("g.jsonl", *TURNS)
    caught = [(it["big"], it["small"]) for it in rows(inuit("export g.jsonl --format csv"))]
    assert caught == [("0", "0"), ("", ""), ("", ""), ("0", "0"), ("0", "0")]


def test_a_german_excel_gets_semicolons_and_no_formula(inuit):
    inuit.record("g.jsonl", *TURNS)
    assert rows(inuit("export g.jsonl --excel --lang de"), ";")[-1]["note"] == "a;b,'=c"
    assert (
        inuit("export g.jsonl --excel").stdout
        == inuit("export g.jsonl --format csv --lang de").stdout
    )
    assert "--format csv" in inuit("export g.jsonl --excel -o g.txt", status=2).stderr


def test_a_german_excel_gets_decimal_commas(inuit):
    Path("r.txt").write_text("Ada\nBen J.\nEve")
    for line in ("new cup --roster r.txt", "seat cup", "result cup --table 1 4 4 4"):
        inuit(f"tournament {line}")
    german = inuit("tournament standings cup --csv - --excel --lang de")
    assert {(it["name"], it["share"]) for it in rows(german, ";")} >= {("Ben J.", "0,3333")}
    assert rows(inuit("tournament standings cup --csv - --lang de"))[0]["share"] == "0.3333"
    assert inuit("export cup --excel --lang de").stdout_bytes == german.stdout_bytes
    assert "--csv" in inuit("tournament standings cup --excel", status=2).stderr
