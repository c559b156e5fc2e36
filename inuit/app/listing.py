"""The store's list of games, and how it is made again."""

from collections.abc import Iterator
from typing import Any

from inuit.app.records import listing_of
from inuit.log.store import Listed, Store
from inuit.refusal import Refusal
from inuit.text import printable


def game_row(listed: Listed) -> dict[str, Any]:
    """One stored game, as `inuit games --json` gives it."""
    listing, texts = listed.listing, {key: printable(text) for key, text in listed.texts.items()}
    players = [
        {"name": texts.get(f"name.{seat}", f"Player {seat + 1}"), "points": points}
        for seat, points in enumerate(listing.details["points"])
    ]
    return {
        "game": listed.name,
        "id": listing.id,
        "title": texts.get("title"),
        "date": listing.day,
        "state": listing.state,
        "turn": listing.details["turns"],
        "players": players,
    }


def tournament_row(listed: Listed) -> dict[str, Any]:
    """One stored tournament, as `inuit tournament list --json` gives it."""
    listing, title = listed.listing, listed.texts.get("title")
    counts = {key: listing.details[key] for key in ("entrants", "rounds")}
    return {
        "tournament": listed.name,
        "id": listing.id,
        "title": title and printable(title),
        "date": listing.day,
        "state": listing.state,
        **counts,
    }


def rebuild(store: Store) -> Iterator[Refusal | None]:
    """Make each listing again from the events alone, and yield what went wrong, if anything."""
    for name in store.names():
        try:
            done = False
            while not done:
                reading = store.stream(name).read()
                done = store.relist(name, len(reading.events), listing_of(reading, name))
        except Refusal as refusal:
            yield refusal
        else:
            yield None
