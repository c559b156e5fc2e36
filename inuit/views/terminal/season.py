"""A season's standings, and how to settle what is unclear in it."""

import re
from collections.abc import Iterator, Sequence

from inuit.views.language import _
from inuit.views.outgoing.seasons import DoubtView, SeasonView
from inuit.views.terminal.columns import columns


def season_lines(shown: SeasonView) -> Iterator[str]:
    """Each ranking as a table."""
    for table in shown.tables:
        yield from filter(None, [table.title])
        yield from columns(table.rows, "><" + ">" * (len(table.rows[0]) - 2))
        yield ""


def doubt_lines(doubts: Sequence[DoubtView]) -> Iterator[str]:
    """Each question, with the command for each answer."""
    if doubts:
        yield from ("", _("These count as different children until you say who they are:"))
    for it in doubts:
        command = f"inuit tournament match {_word(it.day)} {it.entrant} {_word(it.other_day)}"
        answers = [[f"{who.label}:", f"{command} {who.entrant}"] for who in it.choices]
        yield it.question
        yield from (f"  {it}" for it in columns([*answers, [_("Nobody:"), f"{command} -"]], "<<"))


def _word(name: str) -> str:
    return name if re.fullmatch(r"[\w./-]+", name) else f'"{name}"'
