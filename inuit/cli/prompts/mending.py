"""Works through a sheet's mistakes at a terminal, with each repair beside its board."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from rich.text import Text

from inuit.base.files import LARGEST_TYPED_FILE, read_bytes
from inuit.base.language import _, listed
from inuit.base.refusal import Repair, may_stand
from inuit.cli import printing, shell
from inuit.cli.prompts.asking import Asker
from inuit.game.game import Game
from inuit.game.sheets.checking import CheckedSheet
from inuit.game.sheets.files import saved_like
from inuit.game.sheets.statements import with_ruling
from inuit.log import disk
from inuit.views.refusals import before_and_after, message, outcome, sentence, where
from inuit.views.terminal.games import board_beside

_AGAIN = "r"


def work_through(
    path: Path, text: str, checked: CheckedSheet, check: Callable[[str], CheckedSheet]
) -> CheckedSheet:
    """A file's sheet when nothing is wrong with it any more, or when its typist leaves it.

    Each change is made in the file, which is then read again. So what counts is what it says.
    """
    asker = Asker(lambda _typed: [])
    while problems := checked.problems:
        printing.say("", *(Text(where(it.place) + message(it), "red") for it in problems))
        show_repairs(problems[0].repairs, checked.game)
        can_save = _with_text(path, text, text) is not None
        if (changed := _ask(asker, checked, text, can_save=can_save)) is None:
            break
        if changed != text:
            _save(path, text, changed)
        checked = check(text := shell.sheet_file(path))
    return checked


def _ask(asker: Asker, checked: CheckedSheet, text: str, *, can_save: bool) -> str | None:
    """The text with the change that is chosen, if any. None is to leave the sheet."""
    problem, refusal = checked.problems[0], next(iter(checked.refusals), None)
    repairs = {str(n): it for n, it in enumerate(problem.repairs, 1) if can_save and it.line}
    ruled_line = problem.place.line if can_save and may_stand(refusal) else None
    ways = [
        repairs and _("{numbers} if the paper says so", numbers=listed([*repairs], either=True)),
        ruled_line and _('"! reason" if it was played that way'),
        _("{key} after you have edited the file", key=_AGAIN),
        _("Enter to leave it"),
    ]
    printing.say(_("Type:"), *(f"  {way}" for way in ways if way))
    while answer := (asker.ask("> ") or "").strip():
        if answer.lower() == _AGAIN:
            return text
        if answer in repairs:
            repair = confirmed(repairs[answer], asker)
            return repair.applied_to(text) if repair else text
        if ruled_line and answer.startswith("!"):
            rows = text.split("\n")
            rows[ruled_line - 1] = with_ruling(rows[ruled_line - 1], answer)
            return "\n".join(rows)
    return None


def _with_text(path: Path, was: str, text: str) -> bytes | None:
    return saved_like(read_bytes(path, LARGEST_TYPED_FILE), path, was, text)


def _save(path: Path, was: str, text: str) -> None:
    if mended := _with_text(path, was, text):
        disk.save(path, mended, overwrite=True)
        printing.say(_("Saved {path}.", path=path))
    else:
        printing.say(_("{path} has changed meanwhile, so it is read again as it is.", path=path))


def show_repairs(repairs: Sequence[Repair], game: Game | None) -> None:
    """Each repair with its number, beside the board as it was before that turn."""
    for turn, together in groupby(enumerate(repairs, 1), lambda pair: pair[1].turn):
        said = [line for number, repair in together for line in _lines_of(number, repair)]
        if game and turn:
            before = game.position_after(min(turn - 1, len(game.turns)))
            printing.say("", board_beside(before, game.names, said, printing.console()))
        else:
            printing.say("", *said)


def _lines_of(number: int, repair: Repair) -> list[str]:
    was, now = before_and_after(repair)
    change = [] if repair.reason.code == "did-you-mean" else [f"   {was}", f"-> {now}"]
    return [f"{number}) {sentence(repair.reason)}", *change, outcome(repair), ""]


def confirmed(repair: Repair, asker: Asker) -> Repair | None:
    """A repair that was chosen. If it is one of several or has a gap, its line may be retyped."""
    if not any(hint.code in ("others-fit", "type-the-turn") for hint in repair.reason.hints):
        return repair
    typed = asker.ask(_("The line as it is on the paper") + "> ", repair.text)
    return repair._replace(text=typed.strip()) if typed and typed.strip() else None
