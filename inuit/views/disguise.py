"""A game with colours in the place of its players' names."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from inuit.game.game import Game
from inuit.game.projector import project
from inuit.log.chain import Salted, Sealed, digest_of, is_name, personal_values
from inuit.text import mentions, normalise_name
from inuit.views.language import _, current, later

COLOURS = (later("Red"), later("Green"), later("Yellow"), later("Purple"))


def in_colours(games: Sequence[Game]) -> list[Game]:
    """Games that belong together, with colours for names in all their texts."""
    colours = _colour_names(games)
    return [_disguised_game(game, colours) for game in games]


def anonymous_game(game: Game) -> Game:
    """The game with colours for names, and without any other text."""
    return _anonymous_game(game, current.get())


@lru_cache(maxsize=128)
def _anonymous_game(game: Game, _language: str) -> Game:
    return _disguised_game(game, None)


def _colour_names(games: Sequence[Game]) -> dict[str, str]:
    """For every name that the records ever held, and each word of it, the colour of its seat."""
    seats: dict[str, int] = {}
    for game in games:
        for _event, key, value in personal_values(game.events):
            if is_name(key) and not isinstance(value, str):
                seats[normalise_name(value["text"])] = _seat_in(key)
    seats |= {normalise_name(name): seat for game in games for seat, name in enumerate(game.names)}
    words = {
        word: seat
        for name, seat in seats.items()
        for word in name.split()
        if len(word) > 1 and not word.isdigit()
    }
    return {name: _(COLOURS[seat]) for name, seat in (words | seats).items()}


def _disguised_game(game: Game, colours: Mapping[str, str] | None) -> Game:
    """The game with `colours` for names in all its texts; or with None, without any other text."""
    events: list[Sealed] = []
    for event in game.events:
        values = {
            key: _disguised(key, it, colours) for key, it in event.get("personal", {}).items()
        }
        events.append({**event, "personal": values} if values else event)
    return project(events)


def _seat_in(key: str) -> int:
    return int(key[-1]) % len(COLOURS) if key[-1].isdigit() else 0


def _disguised(key: str, value: Salted | str, colours: Mapping[str, str] | None) -> Salted | str:
    if is_name(key):
        return Salted(salt="", text=_(COLOURS[_seat_in(key)]))
    if colours is None or isinstance(value, str):
        return digest_of(value)
    names = "|".join(map(re.escape, sorted(colours, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?=s?(?!\w))", re.IGNORECASE)
    text = unicodedata.normalize("NFKC", value["text"])
    # A name in a form that cannot be replaced cleanly takes its whole text with it.
    if any(mentions(pattern.sub(" ", text), name) for name in colours):
        return digest_of(value)
    return Salted(
        salt="", text=pattern.sub(lambda found: colours.get(normalise_name(found[0]), ""), text)
    )
