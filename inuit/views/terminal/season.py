"""How to settle what is unclear in a season."""

from collections.abc import Iterator, Sequence

from inuit.base.language import _
from inuit.base.text import shell_word
from inuit.views.outgoing.seasons import DoubtView
from inuit.views.terminal.columns import columns


def doubt_lines(doubts: Sequence[DoubtView]) -> Iterator[str]:
    """Each question, with the command for each answer."""
    if doubts:
        yield from ("", _("These count as different children until you say who they are:"))
    for it in doubts:
        day, other_day = shell_word(it.day), shell_word(it.other_day)
        command = f"inuit tournament match {day} {it.entrant} {other_day}"
        answers = [[f"{who.label}:", f"{command} {who.entrant}"] for who in it.choices]
        yield it.question
        yield from (f"  {it}" for it in columns([*answers, [_("Nobody:"), f"{command} -"]], "<<"))
