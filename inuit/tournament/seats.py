"""Which seat of a game is which entrant's."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inuit.game.game import Game
from inuit.game.sheets.names import usable_name
from inuit.spelling import is_alike, is_spelt_like, without_label
from inuit.text import LONGEST_NAME, normalise_name
from inuit.tournament.events import CODEC, GameTied, TableGameStarted
from inuit.tournament.state import Entrant, Table
from inuit.tournament.tournament import Tournament

# How well a seat's name fits an entrant. A name that the entrant no longer has fits by 1 less.
_EXACTLY, _IN_PART, _ALIKE, _ERASED, _NOT = 8, 5, 3, 1, 0


class SeatedGame(NamedTuple):
    """A game that was a table's at some time, with the entrant in each of its seats."""

    game: str
    head: str | None
    """Where its seats were in this order. None is its start."""
    entrants: Sequence[int]


def seated_games(tournament: Tournament) -> Iterator[SeatedGame]:
    """Every game that was started at a table or tied to one, also those replaced since."""
    for sealed in tournament.events:
        if sealed["type"] in (TableGameStarted.type, GameTied.type):
            event = CODEC.read(sealed)
            assert isinstance(event, TableGameStarted | GameTied)
            entrants = tournament.table(event.round, event.table).seats
            if isinstance(event, GameTied):
                in_order = [number for _, number in sorted(zip(event.seats, entrants, strict=True))]
                yield SeatedGame(event.game, event.head, in_order)
            else:
                yield SeatedGame(event.game, None, entrants)


def names_at(tournament: Tournament, table: Table) -> list[str]:
    """What a game that is started at a table calls its players."""
    names = [_on_a_sheet(tournament.labels[number]) for number in table.seats]
    if len(set(map(normalise_name, names))) < len(names):
        return [_numbered(name, number) for name, number in zip(names, table.seats, strict=True)]
    return names


def seats_in(
    game: Game, tournament: Tournament, table: Table, stated: Sequence[int] | None = None
) -> tuple[int, ...] | None:
    """Each entrant's seat in a game, or None unless its players are clearly the table's.

    Where names cannot tell, as after an erasure, the table's own game keeps its order. An audit
    gives the seats that were `stated` when the names could still tell.
    """
    is_own, texts = game.id == table.game, game.history.setup.personal
    if len(game.names) != len(table.seats):
        return None
    fits = [
        [
            _fit(texts.get(f"name.{seat}"), entrant, is_own=is_own, corrected=game.setup_corrected)
            for seat in range(len(game.names))
        ]
        for entrant in map(tournament.entrant, table.seats)
    ]
    orders = itertools.permutations(range(len(fits)))
    chosen = {it: [own[seat] for own, seat in zip(fits, it, strict=True)] for it in orders}
    totals = {order: sum(each) for order, each in chosen.items() if all(each)}
    best = [order for order, total in totals.items() if total == max(totals.values())]
    if len(best) == 1:
        return best[0]
    renamed = game.setup_corrected or any(tournament.entrant(n).former_names for n in table.seats)
    if is_own and not (stated and renamed):
        stated = table.record.seats if table.record else range(len(fits))
    return tuple(stated) if stated and tuple(stated) in best else None


def _fit(called: str | None, entrant: Entrant, *, is_own: bool, corrected: bool) -> int:
    names = (entrant.given_name, *entrant.former_names)
    found = [_ERASED if called is None or None in names else _NOT]
    for place, name in enumerate(names):
        if not (called and name):
            continue
        numbered = f"{name} ({entrant.number})"
        whole = [name, numbered, f"{name} ({entrant.class_label})"]
        exact = [*map(_on_a_sheet, whole), _numbered(_on_a_sheet(name), entrant.number)]
        # A class that was amended or erased since may still stand in a name of the table's game.
        bare = without_label(called) if is_own or entrant.class_label is None else called
        if _among(called, exact):
            found.append(_EXACTLY - bool(place))
        elif _among(bare, [_on_a_sheet(name), without_label(name), *name.split()[:1]]):
            found.append(_IN_PART - bool(place))
        elif any(is_spelt_like(bare, it) for it in (name, *name.split()[:1])) or (
            is_own and corrected and is_alike(called, name)
        ):
            found.append(_ALIKE - bool(place))
    return max(found)


def _among(name: str, names: Sequence[str]) -> bool:
    return normalise_name(name) in map(normalise_name, names)


def _on_a_sheet(label: str) -> str:
    return usable_name(label)[-LONGEST_NAME:].strip()


def _numbered(name: str, number: int) -> str:
    return f"{name[:70]} ({number})"
