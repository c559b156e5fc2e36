"""`inuit rules`."""

from pathlib import Path

import click

from inuit.app import rulesets
from inuit.base.language import _
from inuit.base.refusal import Conflict, WrongCall
from inuit.base.text import LONGEST_NAME, tidy
from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME, json_option
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.flaws import flaws_of
from inuit.rules.rulesets.reader import BUILT_IN, built_in_name
from inuit.rules.rulesets.writer import write_rules
from inuit.views.terminal.ruleset import kept_lines, known_lines, show_rules


@shell.command(
    "rules",
    "rules beginner",
    "rules --toml > house.toml",
    "rules house.toml",
    "rules our-box.toml --keep --default",
    stores=lambda given: given["keep"] or given["default"],
)
@click.argument("name", metavar="[NAME|FILE]", type=PATH_OR_NAME, required=False)
@click.option("--toml", is_flag=True, help="Print it as a file to start house rules from.")
@click.option("--keep", is_flag=True, help="Let the store know it by its name from now on.")
@click.option("--default", is_flag=True, help="Keep it, and use it wherever no rules are named.")
@click.option("--forget", is_flag=True, help="Take a kept one out of the store.")
@click.option("--force", is_flag=True, help="Replace a kept one of that name that differs.")
@json_option
def rules(
    name: str | None,
    toml: bool,
    keep: bool,
    default: bool,
    forget: bool,
    force: bool,
    as_json: bool,
) -> None:
    """The built-in rulesets are kayanak-1998 and beginner. No change of a kept one alters a game.

    Without a name it shows the default, and lists those that are kept.
    """
    locator = shell.repository().locator
    if (keep or default or forget) and not name:
        raise click.UsageError("Name the ruleset, or its file.")
    if name and forget:
        if keep or default or toml or as_json:
            raise click.UsageError("--forget takes no --keep, --default, --toml or --json.")
        rulesets.forget(locator, name)
        printing.say(
            _('The store no longer knows "{name}". Its games keep their rules.', name=name)
        )
        return
    ruleset, told = shell.rules_finder().find(name), []
    if name and (keep or default):
        ruleset = _with_own_name(ruleset, Path(name))
        try:
            before = rulesets.keep(locator, ruleset, default=default or None, replace=force)
        except Conflict as conflict:  # A missing flag is a wrong call, with exit status 2.
            raise WrongCall(conflict.code, **conflict.values) from None
        told = kept_lines(ruleset, before, default=default)
    elif not (name or as_json or toml):
        told = known_lines(rulesets.known(locator))
    if as_json:
        printing.print_json(ruleset)
    elif toml:
        printing.deliver(write_rules(ruleset).encode(), "toml", None, force=False)
    else:
        printing.say(show_rules(ruleset, printing.console()), *[""] * bool(told))
    printing.warn(*flaws_of(ruleset.board))
    printing.say(*told, err=as_json or toml)


def _with_own_name(ruleset: Ruleset, file: Path) -> Ruleset:
    """Name house rules after their file if they still have a built-in ruleset's name.

    A file that began as `inuit rules --toml` often does.
    """
    if ruleset.name in BUILT_IN and not built_in_name(ruleset):
        return ruleset.model_copy(update={"name": tidy(file.stem, LONGEST_NAME)})
    return ruleset
