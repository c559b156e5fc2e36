"""`inuit audit`."""

from collections.abc import Iterator

import click

from inuit.app.locator import records_in
from inuit.base.language import _, counted
from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME, jobs_option, json_option
from inuit.features.auditing.auditing import audit_all
from inuit.game.findings import Report, short_head
from inuit.views.refusals import message, offers, where
from inuit.views.typed import audit_view


@shell.command(
    "audit", 'audit game.jsonl --head "9f2c 41aa 07be 5d13"', "audit round1/ --strict --json"
)
@click.argument("games", type=PATH_OR_NAME, metavar="GAME...", nargs=-1)
@click.option("--all", "whole_store", is_flag=True, help="Audit everything in the store.")
@click.option(
    "--head", metavar="HASH", help="A head from a result slip, which must be in the chain."
)
@click.option("--strict", is_flag=True, help="Fail on warnings too, such as rulings.")
@jobs_option
@json_option
def audit(
    games: tuple[str, ...],
    whole_store: bool,
    head: str | None,
    strict: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Every finding is listed with its line, turn and player. A folder stands for its records.

    A sheet is checked too, without being recorded.
    """
    if not games and not whole_store:
        raise click.UsageError("Name a game or a folder, or give --all.")
    repository = shell.repository()
    targets = [*records_in(games), *(repository.store.names() if whole_store else ())]
    failed = status = 0
    for report in printing.with_progress(
        audit_all(repository, targets, head, jobs), len(targets), _("Auditing")
    ):
        if as_json:
            printing.print_json(audit_view(report, strict=strict))
        elif report.opened:
            printing.say(*report_lines(report, strict=strict))
        else:
            printing.complain(*report.findings)
        if not report.ok(strict=strict):
            failed, status = failed + 1, max(status, 1 if report.opened else 2)
    if len(targets) != 1 and not as_json:
        printing.say(_("Audited: {n}. Failed: {failed}.", n=len(targets), failed=failed))
    if whole_store:
        shell.warn_if_store_is_empty()
    raise click.exceptions.Exit(status)


def report_lines(report: Report, *, strict: bool) -> Iterator[str]:
    """A line for each finding, and the verdict."""
    labels = {"fault": _("fault"), "warning": _("warning")}
    for finding in report.findings:
        place = finding.at(source=report.source).place
        yield f"{where(place)}{labels[finding.severity]}: {message(finding)}"
        yield from offers(finding)
    faults, warnings = len(report.faults), len(report.findings) - len(report.faults)
    facts = [
        _("ok") if report.ok(strict=strict) else _("FAILED"),
        counted("{n} fault", "{n} faults", faults) if faults else "",
        counted("{n} warning", "{n} warnings", warnings) if warnings else "",
        counted("{n} event", "{n} events", report.events),
        _("not over") if report.unfinished else "",
        _("head {head}", head=short_head(report.head)) if report.head else "",
    ]
    yield f"{report.source}: {', '.join(filter(None, facts))}"
