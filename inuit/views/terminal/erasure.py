"""What an erasure will take, and what became of it."""

from collections.abc import Iterator, Sequence

from inuit.app.erasing import Outcome
from inuit.app.erasure.choosing import with_class
from inuit.app.erasure.planning import PATH, STORE_NAME, Item, Plan
from inuit.catalogues import later
from inuit.refusal import Notice, notice
from inuit.views.language import _, counted, listed

_KINDS = {
    "name": later("name"),
    "note": later("note"),
    "title": later("title"),
    "reason": later("reason"),
    "scribe": later("scribe"),
    "by": later("entered by"),
    "class": later("class"),
    "group": later("age group"),
    STORE_NAME: later("name in the store"),
    PATH: later("path"),
}


def spared_notices(plan: Plan) -> list[Notice]:
    """The like names that an erasure leaves alone."""
    return [notice("give-it-whole", name=it) for it in plan.spared]


def plan_lines(plan: Plan) -> Iterator[str]:
    """Who is meant, all that will go, and what might mean them too."""
    entrants = (it for person in plan.people for it in person.appearances if it.entrant)
    for it in (it for it in entrants if it.current and it.name):
        where = {"number": it.entrant, "tournament": it.record.label}
        yield _("{name} is entrant {number} of {tournament}.", name=with_class(it), **where)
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
        said = f"{_(_KINDS.get(item.kind, item.kind))}: {item.text}"
        label = item.record.label if item.record else _("Backups")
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
    yield from (
        _('{name} now has the name "{new}".', name=old, new=it)
        for old, it in outcome.renamed.items()
    )
    for item in (it for it in plan.items if it.kind == PATH and it.record):
        yield _("The store no longer follows {path}, as that path holds the name.", path=item.text)
    yield from _still_held(outcome)
    if plan.elsewhere:
        yield _("The name stays in {games}, which you did not name.", games=listed(plan.elsewhere))
    for path in plan.file_names:
        yield _("If this file is called after the person, rename it: {path}", path=path)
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
    yield from _still_held(outcome)
    yield _("An earlier erasure had left old bytes behind. They are gone now.")


def _still_held(outcome: Outcome) -> Iterator[str]:
    for path in outcome.backups:
        if path.exists():
            yield _("This backup still holds the name: {path}", path=path)
        else:
            yield _(
                "This backup is gone. If it was only moved, it may hold the name: {path}", path=path
            )
    yield from (_("This file still holds the name: {path}", path=it) for it in outcome.files)
