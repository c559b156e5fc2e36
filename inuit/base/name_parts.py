"""Telling first from last names where a roster has them in one column, with no comma between."""

from collections.abc import Collection
from typing import TypeAlias

from inuit.base.spelling import without_generation

Parts: TypeAlias = tuple[str, str] | tuple[None, None]
"""A first and a last name, or neither if they are in doubt."""


def parts_with_last_first(name: str) -> Parts:
    """The parts of a name that is known to begin with the last name.

    Words in the middle could belong to either, so they are left out.
    """
    from nameparser import FAMILY_FIRST, Parser, Policy  # Few commands need its word lists.

    words = without_generation(name).split()
    if len(words) < 2:
        return None, None
    parsed = Parser(policy=Policy(name_order=FAMILY_FIRST)).parse(" ".join(words))
    is_clear = parsed.given and parsed.family and not parsed.middle
    return (parsed.given, parsed.family) if is_clear else (words[-1], words[0])


def guessed_parts(names: Collection[str]) -> dict[str, Parts]:
    """The parts of each name on a list, unless something suggests that its last name comes first.

    That may be the name itself, or the list as a whole. A name of three words or more is in doubt
    unless something shows its order.
    """
    from nameparser import FAMILY_FIRST, GIVEN_FIRST, Parser

    parser = Parser()
    suggestion = parser.suggest(names)
    is_list_turned = suggestion.patch.name_order == FAMILY_FIRST
    found: dict[str, Parts] = {}
    for evidence in suggestion.names:
        parsed, votes = parser.parse(evidence.text), evidence.votes.values()
        needs_proof = is_list_turned or len(evidence.text.split()) > 2
        is_clear = FAMILY_FIRST not in votes and (GIVEN_FIRST in votes or not needs_proof)
        has_parts = is_clear and parsed.given
        found[evidence.text] = (parsed.given, parsed.family) if has_parts else (None, None)
    return found
