"""Puts refusals and findings into words."""

from collections.abc import Callable, Sequence
from typing import Any

from inuit.base.language import _, abridged, listed
from inuit.base.refusal import Notice, Place, Refusal, Repair, Several
from inuit.base.text import printable, spaced
from inuit.views import words
from inuit.views.messages import wordings
from inuit.views.messages.problems import PROBLEMS, SYSTEM_PROBLEMS

_MOST_CHOICES = 12
_LONGEST_VALUE = 300


def explain(refusal: Refusal | Notice) -> str:
    """A refusal in plain words, with its place and the ways out; a line for each of several."""
    if isinstance(refusal, Several):
        return "\n".join([*map(explain, refusal.refusals), sentence(refusal)])
    return "\n".join([printable(where(refusal.place)) + message(refusal), *offers(refusal)])


def offers(refusal: Refusal | Notice) -> list[str]:
    """The lines for each repair that the message does not name already."""
    repairs = (repair for repair in refusal.repairs if repair.reason not in refusal.hints)
    return [line for repair in repairs for line in (_offer(repair), outcome(repair)) if line]


def _offer(repair: Repair) -> str:
    return f"{sentence(repair.reason)}  {'  ->  '.join(before_and_after(repair))}"


def outcome(repair: Repair) -> str:
    """How far a repair takes the game, and what else fits as well."""
    return " ".join(map(sentence, repair.reason.hints))


def before_and_after(repair: Repair) -> list[str]:
    """What a repair takes out and what it puts in, on one line each."""
    texts = (text.replace("\n", " / ") for text in (repair.was, repair.text))
    return [printable(_shortened(text)) or f"({_('nothing')})" for text in texts]


def message(refusal: Refusal | Notice) -> str:
    """What is wrong, and the ways out."""
    said = []
    for part in (refusal, *refusal.hints):
        said.append(sentence(part))
        if advice := wordings("ADVICE").get(part.code):
            said.append(_worded(part, advice))
    return " ".join(said)


def sentence(refusal: Refusal | Notice) -> str:
    """What is wrong."""
    return _worded(refusal, PROBLEMS.get(refusal.code) or wordings()[refusal.code])


def with_player(reason: Notice) -> str:
    """What is wrong, after the name of the player whom it concerns."""
    return ": ".join(filter(None, [reason.place.player, sentence(reason)]))


def where(place: Place) -> str:
    """A place such as `round2.txt:17: turn 13, Ben: `."""
    if place.source:
        file = f"{place.source}:{place.line}" if place.line else place.source
    else:
        file = _("line {line}", line=place.line) if place.line else ""
    turn = _("turn {turn}", turn=place.turn) if place.turn else ""
    return "".join(
        f"{part}: " for part in (file, ", ".join(filter(None, [turn, place.player]))) if part
    )


def _worded(refusal: Refusal | Notice, wording: str) -> str:
    values = {"player": refusal.place.player, **refusal.values}
    said = {key: _SPOKEN.get(key, _shortened)(value) for key, value in values.items()}
    return printable(_(wording, **said)).strip()


def _shortened(value: object) -> str:
    if isinstance(value, Notice):
        return explain(value)
    text = str(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def _any_of(given: Sequence[str | Notice]) -> str:
    choices = [choice if isinstance(choice, str) else sentence(choice) for choice in given]
    if len(choices) <= _MOST_CHOICES:
        return listed(choices, either=True)
    rest = _("one of {n} more", n=len(choices) - _MOST_CHOICES + 2)
    return listed([*choices[: _MOST_CHOICES - 2], rest], either=True)


def _some_of(holes: Sequence[str]) -> str:
    if len(holes) <= _MOST_CHOICES:
        return ", ".join(holes)
    return listed([*holes[: _MOST_CHOICES - 2], _("{n} more", n=len(holes) - _MOST_CHOICES + 2)])


_SPOKEN: dict[str, Callable[[Any], str]] = {
    "holes": _any_of,
    "choices": _any_of,
    "lines": lambda lines: _any_of([f'"{_shortened(line)}"' for line in lines]),
    "items": listed,
    "children": lambda children: abridged(list(map(sentence, children)), _MOST_CHOICES, "; "),
    "these": _some_of,
    "faces": lambda faces: abridged([f'"{face}"' for face in dict.fromkeys(faces)], _MOST_CHOICES),
    "keys": lambda keys: abridged(keys, _MOST_CHOICES),
    "points": spaced,
    "slip": spaced,
    "picture": words.picture,
    "sign": words.picture,
    "verb": words.doing,
    "dots": words.dots,
    "needed": words.dots,
    "left": words.dots,
    "steps": words.steps,
    "turns": words.turns,
    "waived": lambda waived: " ".join(map(sentence, waived)),
    "reason": lambda reason: words.reason(reason or _("(erased)")).rstrip("."),
    "by": lambda by: words.author(by) if by else _("someone"),
    "why": lambda why: _(why) if why in SYSTEM_PROBLEMS else _shortened(why),
    "was": lambda line: f'"{line}"' if line else _("nothing"),
    "now": lambda line: f'"{line}"' if line else _("nothing"),
}
