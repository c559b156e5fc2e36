"""What every decision goes through: the checks, and the signature of whoever made it."""

from collections.abc import Iterable
from typing import TypeAlias

from inuit.base.models import Event
from inuit.base.refusal import Refusal, WrongCall
from inuit.base.text import LONGEST_NAME, tidy
from inuit.tournament import projector
from inuit.tournament.checks import check
from inuit.tournament.events import SignedEvent
from inuit.tournament.objections import objections_to
from inuit.tournament.tournament import Tournament

Who: TypeAlias = int | str
Signature: TypeAlias = dict[str, str | None]
"""The personal texts that say who decided something and why: `by` and `reason`, as far as known."""


def allow(tournament: Tournament, *decided: Event) -> list[Event]:
    """These events, provided that each may follow those before it."""
    trial = tournament.copy()
    for event in decided:
        check(trial, event)
        for objection in objections_to(trial, event):
            raise Refusal.of(objection)
        projector.apply(trial, event)
    return list(decided)


def signed_by(by: str | None, reason: str | None = None) -> Signature:
    """The signature of a change that may do without a reason."""
    texts = {"reason": tidy(reason or ""), "by": tidy(by or "", LONGEST_NAME)}
    return {key: text for key, text in texts.items() if text}


def signature(reason: str, by: str | None) -> Signature:
    """The signature of a correction, which needs a reason."""
    if not tidy(reason):
        raise WrongCall("no-reason")
    return signed_by(by, reason)


def signed(decided: Iterable[Event], why: Signature) -> list[Event]:
    """The same events, with a signature on each that can have one."""
    return [
        it.model_copy(update={"personal": it.personal | why}) if isinstance(it, SignedEvent) else it
        for it in decided
    ]
