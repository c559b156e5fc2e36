"""Games and tournaments as a link may see them. Every route and stream shows them through here."""

from functools import lru_cache
from typing import Any

from inuit.game.game import Game
from inuit.log.chain import Sealed, texts_of, without
from inuit.log.links import Link
from inuit.rules.position import Position
from inuit.tournament.tournament import Tournament
from inuit.views import language, narration
from inuit.views.as_json import options_json, position_json
from inuit.views.disguise import disguised
from inuit.views.lesson import frames_json, scene_json

_LATEST = 4


def game_for(link: Link, game: Game) -> Game:
    """The game, or for an anonymous link the same with colours for names and no other text."""
    return _anonymous_game(game, language.current.get()) if link.anonymous else game


def tournament_for(link: Link, tournament: Tournament) -> Tournament:
    """The tournament, or for an anonymous link the same with numbers for names."""
    return _anonymous_tournament(tournament) if link.anonymous else tournament


@lru_cache(maxsize=128)
def _anonymous_game(game: Game, _language: str) -> Game:
    return disguised(game, None)


@lru_cache(maxsize=8)
def _anonymous_tournament(tournament: Tournament) -> Tournament:
    return Tournament.fold([without(event) for event in tournament.events])


def position_view(game: Game, turn: int | None = None) -> dict[str, Any]:
    """A position with all that pages need."""
    stages = game.up_to(turn)
    position, dealing = stages[-1].after, game.history.dealing
    return position_json(game, turn) | {
        "id": game.id,
        "events": len(game.events),
        "title": game.title,
        "started": position.started,
        "declared": game.declared,
        "people": dealing and [seat for seat, bot in enumerate(dealing.dice.bots) if not bot],
        "state": narration.tell_state(position, game.names),
        "latest": [narration.tell(stage, game.names) for stage in stages[-_LATEST:]],
        "legal": legal_view(position),
    }


def legal_view(position: Position) -> dict[str, Any]:
    """What may be done in a position, and how it looks."""
    seat = None if position.end else position.seat
    return options_json(position) | {"scene": scene_json(position, seat, position.roll)}


def frames_view(game: Game, after: int = 0) -> dict[str, Any]:
    """The frames that someone lacks who has seen the events up to `after`."""
    history = game.history
    rewritten = (
        max([0, *(it.seq for it in history.corrections), *(it.seq for it in history.forks)]) > after
    )
    touched = (stage.turn for stage in game.stages if stage.entry.seqs[-1] > after)
    since = 0 if rewritten else next(touched, game.stages[-1].turn)
    frames = frames_json([stage for stage in game.stages if stage.turn >= since], game.names)
    return {"since": since, "frames": frames, "position": position_view(game)}


def event_view(event: Sealed) -> dict[str, Any]:
    """One event, with its texts."""
    return {**event, "texts": texts_of(event)}
