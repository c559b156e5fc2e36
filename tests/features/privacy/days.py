"""What the store and a season say of some days' children."""

import os
from pathlib import Path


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
