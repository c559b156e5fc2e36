"""What an erasure will take, and what became of it."""

from collections.abc import Iterator, Sequence

from inuit.app.erasing import Outcome
from inuit.app.erasure.planning import Item, Plan
from inuit.base.language import _, counted
from inuit.base.refusal import Notice, notice
from inuit.views.erasure import item_place, item_text, what_remains, who_is_meant


def spared_notices(plan: Plan) -> list[Notice]:
    """The like names that an erasure leaves alone."""
    return [notice("give-it-whole", name=it) for it in plan.spared]


def plan_lines(plan: Plan) -> Iterator[str]:
    """Who is meant, all that will go, and what might mean them too."""
    yield from who_is_meant(plan)
    if plan.items:
        yield _("To be erased:")
        yield from item_lines(plan.items)
    if plan.doubtful:
        yield _("These might mean the person too. Each stays unless you choose it:")
        yield from item_lines(plan.doubtful, marked=True)


def item_lines(items: Sequence[Item], *, marked: bool = False) -> Iterator[str]:
    """Some items by record. One that a record has several times is shown once."""
    by_record: dict[str, list[str]] = {}
    for item in items:
        said, label = item_text(item), item_place(item)
        by_record.setdefault(label, []).append(f"[{item.mark}] {said}" if marked else said)
    for label, lines in by_record.items():
        yield f"  {label}:"
        yield from (f"    {line}" for line in dict.fromkeys(lines))


def outcome_lines(outcome: Outcome, shown: Plan) -> Iterator[str]:
    """What an erasure did beyond what was `shown`, and what it did not reach."""
    plan, known = outcome.plan, {(it.digest, it.text) for it in shown.items}
    if newer := [it for it in plan.items if (it.digest, it.text) not in known]:
        yield _("These were added meanwhile, and are erased too:")
        yield from item_lines(newer)
    yield from what_remains(outcome)
    if any(it.kind == "name" for it in plan.items):
        yield _("Erased. Exports, sheets and pages are not touched.")
    else:
        yield _("These texts were erased, but no player's or entrant's name.")
    if marks := {it.mark for it in plan.doubtful}:
        yield counted(
            "{n} text that might mean the person stays. Choose it with --also MARK.",
            "{n} texts that might mean the person stay. Choose them with --also MARK.",
            len(marks),
        )


def finished_lines(outcome: Outcome, name: str) -> Iterator[str]:
    """That an interrupted erasure is complete now, though the name that was typed found nothing."""
    yield _('No text surely names "{name}" now.', name=name)
    yield from what_remains(outcome)
    yield _("An earlier erasure had left old bytes behind. They are gone now.")
