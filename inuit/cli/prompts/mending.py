"""Works through a sheet's mistakes at a terminal, with each repair beside its board."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from rich.text import Text

from inuit.base.files import LARGEST_TYPED_FILE, read_bytes
from inuit.base.language import _, listed
from inuit.base.refusal import Notice, Refusal, Repair, may_stand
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


class Mending:
    """Changes a sheet only as its typist chooses. A plain text file is kept in step."""

    def __init__(self, path: Path, text: str, check: Callable[[str], CheckedSheet]) -> None:
        self._path, self._text, self._check = path, text, check
        self._asker = Asker(lambda _typed: [])

    def run(self, checked: CheckedSheet) -> CheckedSheet:
        """The sheet when nothing is wrong with it any more, or when its typist leaves it."""
        while problems := checked.problems:
            printing.say("", *(Text(where(it.place) + message(it), "red") for it in problems))
            show_repairs(problems[0].repairs, checked.game)
            refusal = checked.refusals[0] if checked.refusals else None
            if not self._change(problems[0], refusal):
                break
            checked = self._check(self._text)
        return checked

    def _change(self, problem: Notice, refusal: Refusal | None) -> bool:
        """Ask until the text has changed. Returns False if it is to be left as it is."""
        numbers = [str(number) for number in range(1, len(problem.repairs) + 1)]
        ways = [
            numbers and _("{numbers} if the paper says so", numbers=listed(numbers, either=True)),
            may_stand(refusal) and _('"! reason" if it was played that way'),
            _("{key} after you have edited the file", key=_AGAIN),
            _("Enter to leave it"),
        ]
        printing.say(_("Type:"), *(f"  {way}" for way in ways if way))
        while answer := (self._asker.ask("> ") or "").strip():
            if answer.lower() == _AGAIN:
                self._text = shell.sheet_file(self._path)
            elif answer in numbers:
                repair = confirmed(problem.repairs[numbers.index(answer)], self._asker)
                self._keep(repair.applied_to(self._text) if repair else self._text)
            elif may_stand(refusal) and answer.startswith("!") and problem.place.line:
                rows, at = self._text.split("\n"), problem.place.line - 1
                self._keep("\n".join([*rows[:at], with_ruling(rows[at], answer), *rows[at + 1 :]]))
            else:
                continue
            return True
        return False

    def _keep(self, text: str) -> None:
        if text == self._text:
            return
        content = read_bytes(self._path, LARGEST_TYPED_FILE)
        if mended := saved_like(content, self._path, self._text, text):
            disk.save(self._path, mended, overwrite=True)
            printing.say(_("Saved {path}.", path=self._path))
        else:
            printing.say(
                _("{path} stays as it is, so make this change there too.", path=self._path)
            )
        self._text = text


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
