"""What the commands that add to a record have in common."""

from inuit.app.scribe import Scribe, open_for_writing
from inuit.cli import shell
from inuit.game.findings import short_head
from inuit.game.game import Game
from inuit.game.result import check_result
from inuit.game.sheets.differences import edit_lines
from inuit.game.sheets.statements import Statement
from inuit.log.file import FileStream
from inuit.log.stream import Stream
from inuit.refusal import Refusal, WrongCall
from inuit.views import words
from inuit.views.as_json import position_json
from inuit.views.language import _
from inuit.views.narration import tell_state
from inuit.views.refusals import message


def writable(game: str) -> Stream:
    """The stream that a user named, ready to be added to."""
    if game == "-":
        raise WrongCall("only-readable")
    stream = shell.places().stream(game)
    if aside := open_for_writing(stream):
        said = _(
            "The last line of {game} was torn. It is kept in {aside}, and the record goes on.",
            game=game,
            aside=aside,
        )
        shell.say(said, err=True)
    return stream


def carry_out(scribe: Scribe, statement: Statement) -> bool:
    """Record a line, or obey `undo` or `note`. False means `quit`."""
    word, _space, rest = statement.text.partition(" ") if statement.key == "turn" else ("", "", "")
    if word.lower() in ("quit", "exit") and not rest:
        return False
    if word.lower() == "undo" and not rest:
        scribe.undo()
    elif word.lower() == "note":
        scribe.note(rest)
    else:
        scribe.take(statement)
    return True


def show_last_correction(game: Game) -> None:
    """Print what the latest correction took out and put in."""
    for edit in game.history.corrections[-1].edits:
        entry = edit.old or edit.new
        number = f"{edit.turn}. " if entry and entry.kind == "turn" else ""
        lines = zip("-+", edit_lines(edit, game), strict=True)
        shell.say(*(f"{sign} {number}{line}" for sign, line in lines if line))


def tell_tournaments(stream: Stream, game: Game) -> None:
    """Let a game's end or correction flow into the standings, if it is played in a tournament."""
    places, is_file = shell.places(), isinstance(stream, FileStream)
    # A file is tied only once it is over, so only a correction can be news to a tournament.
    if not game.position.end or (is_file and not (game.history.corrections and places.has_store)):
        return
    from inuit.app.desk import Desk
    from inuit.app.importing import import_record
    from inuit.cli.desk import show_changes

    try:
        desks = [Desk(places.store, it) for it in places.store.mentioning("tournament", game.id)]
        if is_file and desks:
            import_record(places.store, stream.read(), stream.label, "game")
        for desk in desks:
            change = desk.catch_up()
            show_changes([change] if change.added else [])
            for held_up in desk.held_up(change.after):
                shell.complain(held_up)
    except Refusal as refusal:
        shell.complain(refusal)  # The game itself is saved, so the command has not failed.


def report_saved(name: str, game: Game, as_json: bool) -> None:
    """Say how a game stands now, with the head for the result slip."""
    for finding in check_result(game):
        player = finding.what.place.player
        shell.say(
            _("warning") + ": " + (f"{player}: " if player else "") + message(finding.what),
            err=True,
        )
    if as_json:
        shell.print_json(position_json(game))
        return
    position = game.position
    scores = ", ".join(
        f"{player} {words.score(position, seat)}" for seat, player in enumerate(game.names)
    )
    shell.say(
        f"{name}: {words.turns(position.turn)}. {scores}.",
        tell_state(position, game.names),
        _("Head: {head}", head=short_head(game.head)),
    )
