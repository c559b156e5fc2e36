"""The tournament commands for standings and printouts."""

from pathlib import Path
from typing import get_args

import click

from inuit.base.refusal import WrongCall
from inuit.cli import printing
from inuit.cli.options import PATH, excel_option, force_option, json_option, output_option
from inuit.cli.shift import shift_options
from inuit.cli.tournament.group import current, round_option, tournament_command
from inuit.features.tournaments import printouts
from inuit.features.tournaments.rankings import standings_table, standings_view
from inuit.tournament.tournament import dispute_at
from inuit.views import as_csv
from inuit.views.terminal.columns import ranking_lines

_group_option = click.option("--group", metavar="NAME", help="Only this age group.")


@tournament_command(
    "standings",
    "standings cup",
    "standings cup --explain Ada",
    "standings cup --round 2 --csv standings.csv",
)
@click.option("--round", "after", type=int, metavar="N", help="As they were after this round.")
@_group_option
@click.option("--explain", metavar="CHILD", help="Say why this child has their rank.")
@click.option("--csv", type=PATH, metavar="FILE", help="Write them for a spreadsheet.")
@excel_option
@force_option
@json_option
def standings(
    name: str,
    after: int | None,
    group: str | None,
    explain: str | None,
    csv: Path | None,
    excel: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Show the standings. TOURNAMENT may also be an archive."""
    if excel and not csv:
        raise WrongCall("excel-needs-csv")
    status = current(name)
    status.require_no_faults()
    now, shown = status.tournament, standings_view(status, after, group, explain)
    if csv:
        table = as_csv.table_csv(standings_table(now, after, group), excel=excel)
        printing.deliver(table, "csv", csv, force=force, sources=[name])
    if csv or explain:  # Neither has the marks that the table has.
        printing.warn(*(dispute_at(*dispute) for dispute in now.disputes()))
    if as_json:
        printing.print_json(shown)
    elif explain:
        printing.say_wrapped(*shown.explanation)
    elif not csv:
        for ranking in shown.tables:
            printing.say(*ranking_lines(ranking.title, ranking.rows))
        printing.say_wrapped(*shown.key)


@tournament_command(
    "print", "print cup slips -o slips.html", "print cup certificates -o awards.html --lang de"
)
@click.argument("kind", type=click.Choice(get_args(printouts.Printout)))
@round_option
@_group_option
@shift_options
@output_option
@force_option
def printout(
    name: str,
    kind: str,
    round_number: int | None,
    group: str | None,
    right: float,
    down: float,
    output: Path | None,
    force: bool,
) -> None:
    """Make a page to print from a browser. Certificates are for the whole day, whatever --round."""
    if (right or down) and kind != "ice-paper":
        raise click.UsageError("--right and --down are for ice-paper only.")
    page = printouts.printout(current(name), kind, name, round_number, group, (right, down))
    printing.deliver(page.encode(), "html", output, force=force, sources=[name])
