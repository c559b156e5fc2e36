"""`inuit erase`."""

import sys

import click

from inuit.app import erasing
from inuit.app.auditing import records_in
from inuit.app.erasing import Outcome, Request
from inuit.app.erasure.planning import Plan
from inuit.base.language import _
from inuit.base.text import tidy
from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME, json_option
from inuit.views.outgoing.erasure import erasure_view
from inuit.views.terminal import erasure as lines


@shell.command(
    "erase",
    "erase Ada game.jsonl",
    "erase 7 cup --dry-run",
    'erase "Ada Meyer" --also 3f9a1c07 --yes',
)
@click.argument("name")
@click.argument("games", type=PATH_OR_NAME, metavar="[GAME]...", nargs=-1)
@click.option(
    "--also",
    "marks",
    multiple=True,
    metavar="MARK",
    help='A text that only might mean the person; repeat for each, or give "all".',
)
@click.option("--dry-run", is_flag=True, help="Only show what would go.")
@click.option("--yes", is_flag=True, help="Do not ask after showing what will go.")
@json_option
def erase(
    name: str,
    games: tuple[str, ...],
    marks: tuple[str, ...],
    dry_run: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """With no GAME, the whole store. Notes that name the person go too, and heads stay the same.

    In a tournament, NAME may be an entrant's number. This cannot be undone.
    """
    if not tidy(name):
        raise click.UsageError("NAME is empty.")
    repository = shell.repository()
    request, plan = _with_chosen(Request(name, records_in(games)), marks)
    if (plan.items or plan.doubtful) and not as_json:
        printing.say(*lines.plan_lines(plan))
        printing.complain(*lines.spared_notices(plan))
    if not (plan.items or dry_run) and (done := erasing.finish_interrupted(repository, request)):
        printing.show(as_json, erasure_view(done, erased=True), lines.finished_lines(done, name))
        return
    if not (dry_run or yes or as_json) and sys.stdin.isatty():
        request, plan = _ask_about_doubtful(request, plan)
    if not (dry_run and plan.doubtful):
        erasing.require_any(repository, request, plan)
    if dry_run:
        said = [_("This was a dry run, so nothing was erased.")]
        printing.show(as_json, erasure_view(Outcome(plan, {}), erased=False), said)
        return
    if not yes:
        shell.require_yes(_("Erase these for good?"), "say-yes", may_ask=not as_json)
    done = erasing.erase(repository, request, plan)
    printing.show(as_json, erasure_view(done, erased=True), lines.outcome_lines(done, plan))


def _with_chosen(request: Request, marks: tuple[str, ...]) -> tuple[Request, Plan]:
    wanted = {mark.strip("[]").lower() for mark in marks}
    request = request._replace(chosen={*request.chosen, *wanted} - {"all"})
    plan = erasing.plan(shell.repository(), request)
    if "all" in wanted and plan.doubtful:
        return _with_chosen(request, tuple(item.mark for item in plan.doubtful))
    return request, plan


def _ask_about_doubtful(request: Request, plan: Plan) -> tuple[Request, Plan]:
    marks = list(dict.fromkeys(item.mark for item in plan.doubtful))
    if not marks or not shell.ask(_("Go through those that might mean the person?")):
        return request, plan
    chosen = []
    for mark in marks:
        printing.say(*lines.item_lines([it for it in plan.doubtful if it.mark == mark]))
        if shell.ask(_("Erase this too?")):
            chosen.append(mark)
    if chosen:
        request, plan = _with_chosen(request, tuple(chosen))
        printing.say(*lines.plan_lines(plan))
    return request, plan
