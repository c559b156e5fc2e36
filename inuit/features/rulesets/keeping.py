"""Rulesets that the store knows by name, and the one of them that games have by default.

A kept ruleset is a setting and not an event: a row that may be replaced, as no record refers to it.
"""

import itertools
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from inuit.app.locator import RecordLocator
from inuit.app.repository import Repository
from inuit.base.models import first_problem
from inuit.base.refusal import Conflict, Missing, Refusal, Unreadable, WrongCall
from inuit.base.text import LONGEST_NAME
from inuit.game.rules_finder import RulesFinder, can_be_kept, key_of
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import BUILT_IN, STANDARD, built_in, built_in_name

MOST_KEPT = 100
_DEFAULT = "#default"
"""The key under which the store has the default's key. No ruleset can be called so."""


class Known(NamedTuple):
    """A ruleset that can be called by its name."""

    rules: Ruleset
    is_kept: bool
    is_default: bool


class KeptRulesets:
    """The rulesets in a store, as a finder asks for them."""

    def __init__(self, locator: RecordLocator) -> None:
        self._locator = locator

    def named(self, name: str) -> Ruleset | None:
        """The one that is called so, if any."""
        return _read(self._locator.kept_texts(), key_of(name))

    def names(self) -> list[str]:
        """What they can be called."""
        return _keys(self._locator.kept_texts())

    def default(self) -> Ruleset | None:
        """The one for games that name none, if one was chosen. It may be a built-in one."""
        try:
            texts = self._locator.kept_texts()
        except Refusal as refusal:
            raise refusal.hint("default-unknown") from None
        key = texts.get(_DEFAULT)
        return None if key is None else _read(texts, key)


def finder_in(repository: Repository, folder: Path | None = None) -> RulesFinder:
    """A finder of built-in and kept rulesets, and of files in `folder`. Routes pass no folder."""
    return RulesFinder(folder, KeptRulesets(repository.locator))


def known(locator: RecordLocator) -> list[Known]:
    """The built-in rulesets, and then the kept ones."""
    texts = locator.kept_texts()
    default = texts.get(_DEFAULT, STANDARD)
    found = ((key, _read(texts, key)) for key in (*BUILT_IN, *_keys(texts)))
    return [
        Known(ruleset, key not in BUILT_IN, key == default) for key, ruleset in found if ruleset
    ]


def kept_as(locator: RecordLocator, rules: Ruleset) -> Known | None:
    """How the store knows these rules, if it keeps them with every value the same."""
    texts, key = locator.kept_texts(), key_of(rules.name)
    is_kept = can_be_kept(rules.name) and key not in BUILT_IN and _read(texts, key) == rules
    return Known(rules, True, texts.get(_DEFAULT) == key) if is_kept else None


def keep(
    locator: RecordLocator, rules: Ruleset, *, default: bool | None = None, replace: bool = True
) -> Ruleset | None:
    """Keep a ruleset under its name, and return the one that it replaces. No record changes.

    `default` says whether it is to be the default; None leaves that as it is. A built-in ruleset
    needs no keeping, but can be made the default.
    """
    key, before, is_own = key_of(rules.name), None, not built_in_name(rules)
    if is_own and key in BUILT_IN:
        raise WrongCall("built-in-name", name=rules.name)
    if not can_be_kept(rules.name):
        raise WrongCall("bad-rules-name", name=rules.name)
    texts = locator.store.rulesets
    if is_own:
        before = _read(texts, key)
        if before is None and len(_keys(texts)) >= MOST_KEPT:
            raise WrongCall("too-many-rulesets", most=MOST_KEPT)
        if before not in (None, rules) and not replace:
            raise Conflict("kept-already", name=rules.name)
        texts[key] = _text_of(rules)
    if default:
        texts[_DEFAULT] = key
    elif default is False:
        _no_longer_default(texts, key)
    return before


def forget(locator: RecordLocator, name: str) -> None:
    """Take a ruleset out of the store. No record changes."""
    key, keys = key_of(name), _keys(locator.kept_texts())
    if key not in keys:
        missing = Missing("not-kept", name=name)
        raise missing.hint("those-kept", choices=keys) if keys else missing
    _no_longer_default(locator.store.rulesets, key)
    locator.store.rulesets.pop(key, None)


class Merged(NamedTuple):
    """The rulesets of a store and a backup. Where both have a name, the store's keeps it."""

    texts: dict[str, str]
    renamed: dict[str, str]
    """Old name to new name, for the backup's rulesets that clash with one in the store."""
    default: str | None
    """The backup's default, if the store has none."""


def merged(now: Mapping[str, str], backup: Mapping[str, str]) -> Merged:
    """What a store keeps after a restore. Nobody knows which of two is newer, so both stay."""
    texts, renamed = {**backup, **now}, {}
    for key in _keys(backup):
        if backup[key] != texts[key] and (rules := _read(backup, key)):
            for number in itertools.count(2):
                name = f"{rules.name[: LONGEST_NAME - 5]}-{number}"
                text = _text_of(rules.model_copy(update={"name": name}))
                if texts.setdefault(key_of(name), text) == text:
                    break
            renamed[rules.name] = name
            if _DEFAULT not in now and texts.get(_DEFAULT) == key:
                texts[_DEFAULT] = key_of(name)
    return Merged(texts, renamed, None if _DEFAULT in now else texts.get(_DEFAULT))


def _text_of(rules: Ruleset) -> str:
    return rules.model_dump_json(exclude_defaults=True)


def _no_longer_default(texts: MutableMapping[str, str], key: str) -> None:
    if texts.get(_DEFAULT) == key:
        texts.pop(_DEFAULT, None)


def _keys(texts: Mapping[str, str]) -> list[str]:
    return sorted(set(texts) - {_DEFAULT})


def _read(texts: Mapping[str, str], key: str) -> Ruleset | None:
    if key in BUILT_IN:
        return built_in(key)
    text = texts.get(key)
    try:
        return None if text is None else Ruleset.model_validate_json(text)
    except ValidationError as error:
        raise Unreadable("bad-rules-value", **first_problem(error)).at(source=key) from None
