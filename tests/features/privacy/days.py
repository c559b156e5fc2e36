"""What the store and a season say of some days' children, and days that go on a laptop."""

import os
from pathlib import Path

LAPTOP = "--db laptop.db"


def in_store(word):
    store = os.environ["INUIT_DB"]
    files = filter(Path.exists, map(Path, (store, f"{store}-wal")))
    return any(word.encode() in it.read_bytes() for it in files)


def ranks(inuit, days):
    return [
        (it["rank"], it["name"], it["points"]) for it in inuit.json(f"season {days}")["standings"]
    ]


def names_in(inuit, name):
    return [it["name"] for it in inuit.json(f"tournament entrants {name}")["entrants"]]


def rows(inuit, days):
    """Each child but Ben, with her number on each day. The season must have no question."""
    season = inuit.json(f"season {days}")
    assert season["doubts"] == []
    return sorted(
        (it["name"], [day["entrant"] if day else 0 for day in it["days"]])
        for it in season["standings"]
        if it["name"] != "Ben Roth"
    )


def take_along(inuit, day):
    inuit(f"export {day} -o {day}.jsonl")
    inuit(f"import {day}.jsonl {LAPTOP}")


def bring_home(inuit, *days):
    for day in days:
        inuit(f"export {day} -o {day}.zip {LAPTOP}")
        inuit(f"import {day}.zip")
