"""Recorded games at a tournament's tables: starting one, and taking its result."""

from collections.abc import Sequence

from inuit.game import projector
from inuit.game.audit import check_game
from inuit.game.events import ResultDeclared
from inuit.game.findings import faults_among
from inuit.game.game import Game
from inuit.game.sheets.header import Header
from inuit.game.sheets.names import usable_name
from inuit.refusal import Refusal
from inuit.text import LONGEST_NAME, normalise_name
from inuit.tournament.events import GameTied
from inuit.tournament.state import Table
from inuit.tournament.tournament import Tournament


def table_game(tournament: Tournament, table: Table, title: str) -> Game:
    """A game with a table's players and the tournament's rules filled in."""
    names = [
        usable_name(tournament.labels[number])[-LONGEST_NAME:].strip() for number in table.seats
    ]
    if len(set(map(normalise_name, names))) < len(names):
        names = [f"{name[:70]} ({number})" for name, number in zip(names, table.seats, strict=True)]
    return projector.begin(
        Header(names=list(names), rules=tournament.opened.ruleset, texts={"title": title}).setup(
            table.game
        )
    )


def final_points(game: Game) -> list[int]:
    """The points of a game that is over and passes its audit.

    Where not every catch was seen, the record cannot know better than the table did.
    """
    for fault in faults_among(check_game(game)):
        way_out = "mend-the-result" if fault.code == "wrong-result" else "mend-the-game"
        raise Refusal.of(fault).hint(way_out)
    position = game.position
    if position.end is None:
        raise Refusal("game-not-over")
    points = list(position.points)
    declared = {
        score.seat: position.worth(score.tub.tub) if score.tub else score.points or 0
        for stage in game.stages
        if isinstance(result := stage.entry.events[0], ResultDeclared)
        for score in result.scores
    }
    for seat in position.unsure:
        if seat not in declared:
            raise Refusal("score-unknown", name=game.names[seat])
        points[seat] = declared[seat]
    return points


def tie(
    tournament: Tournament,
    round_number: int,
    table: Table,
    game: Game,
    why: dict[str, str | None] | None = None,
) -> GameTied:
    """The event that makes a game a table's result; with `why`, in place of an earlier one."""
    if game.rules.model_dump(exclude={"name"}) != tournament.opened.ruleset.model_dump(
        exclude={"name"}
    ):
        raise Refusal("other-rules", name=tournament.opened.ruleset.name)
    seats, points = _seats_in(game, tournament, table), final_points(game)
    return GameTied(
        round=round_number,
        table=table.number,
        points=tuple(points[seat] for seat in seats),
        game=game.id,
        head=game.head,
        seats=tuple(seats),
        corrects=why is not None,
        personal=why or {},
    )


def _seats_in(game: Game, tournament: Tournament, table: Table) -> Sequence[int]:
    """Each entrant's seat in the game: by name, by first name, or as when the game was tied."""
    names, labels = (
        [normalise_name(name) for name in game.names],
        [tournament.labels[n] for n in table.seats],
    )
    if len(names) == len(labels):
        for spelt in (
            map(usable_name, labels),
            (it.split(" (")[0] for it in labels),
            (it.split()[0] for it in labels),
        ):
            wanted = [normalise_name(name) for name in spelt]
            if sorted(wanted) == sorted(names) and len(set(wanted)) == len(wanted):
                return [names.index(name) for name in wanted]
        if game.id == table.game:
            return table.record.seats if table.record else range(len(names))
    raise Refusal("other-players", table=table.number, items=labels)
