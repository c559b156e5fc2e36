"""The one way into a game's record."""

from inuit.game.game import Game
from inuit.log.stream import Stream, append


def save(stream: Stream, known: Game | None, game: Game) -> Game:
    """Store what `game` has beyond `known`, the game that was read from the stream.

    Returns the game as it is stored, which after a retry has the times and salts of the first try.
    """
    old = known.events if known else []
    new = game.events[len(old) :]
    if not new:
        return game
    stored = append(stream, old, new, game.listing)
    return game if stored is new else Game.fold([*old, *stored])
