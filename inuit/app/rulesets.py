"""Rulesets that the store knows by name, and the one of them that games have by default."""

from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from inuit.app.locator import RecordLocator
from inuit.game.rules_finder import RulesFinder, can_be_kept, key_of
from inuit.models import first_problem
from inuit.refusal import Conflict, Missing, Notice, Refusal, Unreadable, WrongCall, notice
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import BUILT_IN, STANDARD, built_in, built_in_name

MOST_KEPT = 100
_NEVER_A_STORE = ("other-file", "not-a-store")
_DEFAULT = "#default"
"""The key under which the store has the default's key. No ruleset can be called so."""


class Known(NamedTuple):
    """A ruleset that can be called by its name."""

    rules: Ruleset
    is_kept: bool
    is_default: bool


class KeptRulesets:
    """The rulesets in a store. Looking for one creates no store."""

    def __init__(
        self, locator: RecordLocator, warn: Callable[[Notice], object] | None = None
    ) -> None:
        """With `warn`, a store that cannot be opened counts as one without a default."""
        self._locator, self._warn = locator, warn

    def named(self, name: str) -> Ruleset | None:
        """The one that is called so, if any."""
        text = self._texts.get(key_of(name))
        try:
            return None if text is None else Ruleset.model_validate_json(text)
        except ValidationError as error:
            raise Unreadable("bad-rules-value", **first_problem(error)).at(source=name) from None

    def names(self) -> list[str]:
        """What they can be called."""
        return sorted(set(self._texts) - {_DEFAULT})

    def default(self) -> Ruleset | None:
        """The one for games that name none, if one was chosen. It may be a built-in one."""
        try:
            key = self._texts.get(_DEFAULT)
        except Refusal as refusal:
            if self._warn is None:
                raise
            if refusal.code not in _NEVER_A_STORE:
                self._warn(notice("default-unknown", problem=refusal.notice, name=STANDARD))
            return None
        return None if key is None else built_in(key) if key in BUILT_IN else self.named(key)

    @property
    def _texts(self) -> MutableMapping[str, str]:
        return self._locator.store.rulesets if self._locator.has_store else {}


def finder_in(
    locator: RecordLocator,
    folder: Path | None = None,
    warn: Callable[[Notice], object] | None = None,
) -> RulesFinder:
    """Finds what is built in, what that store keeps, and files in the folder if there is one."""
    return RulesFinder(folder, KeptRulesets(locator, warn))


def known(locator: RecordLocator) -> list[Known]:
    """The built-in rulesets, and then the kept ones."""
    kept = KeptRulesets(locator)
    default = kept.default() or built_in(STANDARD)
    rulesets = [*map(built_in, BUILT_IN), *filter(None, map(kept.named, kept.names()))]
    return [Known(it, it.name not in BUILT_IN, it.name == default.name) for it in rulesets]


def keep(
    locator: RecordLocator, rules: Ruleset, *, default: bool = False, replace: bool = True
) -> Ruleset | None:
    """Keep a ruleset under its name, and return the one that it replaces. No record changes.

    A built-in one needs no keeping, but can be made the default.
    """
    key, before = key_of(rules.name), None
    if not built_in_name(rules):
        if key in BUILT_IN:
            raise WrongCall("built-in-name", name=rules.name)
        if not can_be_kept(rules.name):
            raise WrongCall("bad-rules-name", name=rules.name)
        kept = KeptRulesets(locator)
        if key not in kept.names() and len(kept.names()) >= MOST_KEPT:
            raise WrongCall("too-many-rulesets", most=MOST_KEPT)
        before = kept.named(key)
        if before not in (None, rules) and not replace:
            raise Conflict("kept-already", name=rules.name)
        locator.store.rulesets[key] = rules.model_dump_json(exclude_defaults=True)
    if default:
        locator.store.rulesets[_DEFAULT] = key
    return before


def forget(locator: RecordLocator, name: str) -> None:
    """Take a ruleset out of the store. If it was the default, the standard one is that again."""
    key = key_of(name)
    if key not in KeptRulesets(locator).names():
        raise Missing("not-kept", name=name)
    texts = locator.store.rulesets
    if texts.get(_DEFAULT) == key:
        texts.pop(_DEFAULT, None)
    texts.pop(key, None)
