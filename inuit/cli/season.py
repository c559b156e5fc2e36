"""`inuit season`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from inuit.app.locator import is_path
from inuit.base.language import _
from inuit.base.text import shell_word
from inuit.cli import printing, shell
from inuit.cli.options import PATH, PATH_OR_NAME, best_option, force_option, json_option
from inuit.features.seasons.days import season_of, warnings_on
from inuit.features.seasons.views import DoubtView, season_html, season_view
from inuit.features.tournaments.days import days_to_rank
from inuit.views.terminal.columns import ranking_lines


@shell.command(
    "season",
    "season day1 day2 day3",
    "season day1 day2 day3 --best 2",
    "season day1 day2 --explain Ada",
)
@click.argument("names", type=PATH_OR_NAME, metavar="TOURNAMENT...", nargs=-1, required=True)
@best_option
@click.option("--explain", metavar="CHILD", help="Show this child's history, table by table.")
@click.option("--html", type=PATH, metavar="FILE", help="Write the standings as a page to print.")
@force_option
@json_option
def season(
    names: tuple[str, ...],
    best: int | None,
    explain: str | None,
    html: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Give the days in their order. Each may also be an archive.

    Days that were opened apart are matched by name and class.
    """
    repository = shell.repository()
    days = days_to_rank(repository, names)
    found = season_of(repository, days)
    shown = season_view(found, days, best, explain)
    if html:
        printing.deliver(season_html(shown).encode(), "html", html, force=force, sources=names)
    if as_json:
        printing.print_json(shown)
    elif explain:
        printing.say_wrapped(*shown.explanation)
    elif not html:
        for table in shown.tables:
            printing.say(*ranking_lines(table.title, table.rows))
        printing.say_wrapped(*shown.key)
    printing.warn(*warnings_on(found, days))
    printing.say(*doubt_lines(shown.doubts), err=True)


def doubt_lines(doubts: Sequence[DoubtView]) -> Iterator[str]:
    """Each question, with the command for each answer."""
    if doubts:
        yield from ("", _("These count as different children until you say who they are:"))
    for doubt in doubts:
        day, other_day = shell_word(doubt.day), shell_word(doubt.other_day)
        command = f"inuit tournament match {day} {doubt.entrant} {other_day}"
        yield doubt.question
        if files := list(filter(is_path, (doubt.day, doubt.other_day))):
            advice = _("To answer, import {name}, and use its name in the store.", name=files[0])
            yield from (*(f"  {who.label}" for who in doubt.choices), advice)
            continue
        for who in doubt.choices:
            yield from (f"  {who.label}:", f"    {command} {who.entrant}")
        yield from ("  " + _("Nobody:"), f"    {command} -")
