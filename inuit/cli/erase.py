"""`inuit erase`."""

import sys

import click

from inuit.app import erasing
from inuit.app.erasing import Aftermath, Plan
from inuit.app.places import is_path
from inuit.cli import shell
from inuit.cli.options import PATH_OR_NAME
from inuit.refusal import Refusal, WrongCall
from inuit.text import tidy
from inuit.views.language import _


@shell.command("erase", "erase Ada game.jsonl", "erase 'Ada Meyer' --yes")
@click.argument("name")
@click.argument("games", type=PATH_OR_NAME, metavar="[GAME]...", nargs=-1)
@click.option("--yes", is_flag=True, help="Do not ask after showing what will go.")
def erase(name: str, games: tuple[str, ...], yes: bool) -> None:
    """With no GAME, the whole store. Notes that name the person go too, and heads stay the same.

    This cannot be undone.
    """
    places, person = shell.places(), tidy(name)
    if not person:
        raise click.UsageError("NAME is empty.")
    files = [places.stream(game) for game in games if is_path(game)]
    stored = [game for game in games if not is_path(game)] if games else [None]
    in_files = [erasing.plan_for_record(person, file) for file in files]
    in_store = [erasing.plan_for_store(person, places.store, only) for only in stored]
    for other in sorted(Plan.joined(in_files + in_store).spared):
        shell.say(_("{name} stays. To erase that name, give it whole.", name=other), err=True)
    if not any(plan.values or plan.renames for plan in in_files + in_store):
        raise Refusal("nobody-to-erase", name=person)
    for plan in in_files + in_store:
        _show(plan)
    if not yes:
        if not sys.stdin.isatty():
            raise WrongCall("say-yes")
        click.confirm(_("Erase these for good?"), abort=True)
    for file, plan in zip(files, in_files, strict=True):
        if plan.values:
            file.erase(plan.digests)
    if in_store:
        _report(erasing.erase_from_store(Plan.joined(in_store), places.store))
    shell.say(_("Erased. Exports, sheets, pages and .torn files are not touched."))


def _show(plan: Plan) -> None:
    for record, values in plan.values.items():
        shell.say(
            f"{record}:", *(f"  {value.key.strip('0123456789.')}: {value.text}" for value in values)
        )
    shell.say(*(_("{name} will get another name.", name=name) for name in plan.renames))


def _report(aftermath: Aftermath) -> None:
    shell.say(
        *(_("{name} is now {new}.", name=old, new=new) for old, new in aftermath.renamed.items())
    )
    if not aftermath.scrubbed:
        shell.say(
            _("Another program is reading the store, so its log keeps old bytes until that ends.")
        )
    shell.say(
        *(_("This backup still holds the name: {path}", path=path) for path in aftermath.backups)
    )
