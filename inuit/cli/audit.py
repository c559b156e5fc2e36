"""`inuit audit`."""

import click

from inuit.app.auditing import audit_all, records_in
from inuit.cli import shell
from inuit.cli.options import PATH_OR_NAME, jobs_option, json_option
from inuit.game.findings import Report, read_head, short_head
from inuit.refusal import WrongCall
from inuit.views.as_json import report_json
from inuit.views.language import _, counted
from inuit.views.refusals import message, where


@shell.command(
    "audit", "audit game.jsonl --head '9f2c 41aa 07be 5d13'", "audit round1/ --strict --json"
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
    """Every finding is listed with its line, turn and player. A folder stands for all in it."""
    if not games and not whole_store:
        raise click.UsageError("Name a game or a folder, or give --all.")
    places = shell.places()
    targets = [*records_in(games), *(places.store.names() if whole_store else ())]
    reports = audit_all(places, targets, None if head is None else read_head(head), jobs)
    failed = status = 0
    for report in shell.with_progress(reports, len(targets), _("Auditing")):
        unopened = [fault for fault in report.faults if isinstance(fault, WrongCall)]
        if as_json:
            shell.print_json(report_json(report, strict=strict))
        elif unopened:
            shell.complain(unopened[0])
        else:
            _show(report, strict)
        if not report.ok(strict=strict):
            failed, status = failed + 1, max(status, 2 if unopened else 1)
    if len(targets) != 1 and not as_json:
        shell.say(_("Audited: {n}. Failed: {failed}.", n=len(targets), failed=failed))
    raise click.exceptions.Exit(status)


def _show(report: Report, strict: bool) -> None:
    labels = {"fault": _("fault"), "warning": _("warning")}
    for severity, what in report.findings:
        shell.say(
            f"{where(what.at(source=report.source).place)}{labels[severity]}: {message(what)}"
        )
    faults, warnings = len(report.faults), len(report.findings) - len(report.faults)
    facts = [
        _("ok") if report.ok(strict=strict) else _("FAILED"),
        counted("{n} fault", "{n} faults", faults) if faults else "",
        counted("{n} warning", "{n} warnings", warnings) if warnings else "",
        counted("{n} event", "{n} events", report.events),
        _("not over") if report.unfinished else "",
        _("head {head}", head=short_head(report.head)) if report.head else "",
    ]
    shell.say(f"{report.source}: {', '.join(filter(None, facts))}")
