"""Whether a text or a label names the person who is erased, or merely might."""

import re
from collections.abc import Collection, Sequence
from enum import Enum
from functools import cached_property

from inuit.base.mentions import Certainty, Mention, NameMatcher, is_distinctive, is_ordinary
from inuit.base.spelling import is_short_for, is_spelt_like, without_label
from inuit.features.privacy.people import People, Person
from inuit.features.privacy.texts import RecordTexts, Value

_THE_PERSON = object()
_SIGNATURES = ("by", "scribe")
"""These texts are signatures: they surely name the person only if the whole text is the name."""


class IsNamed(Enum):
    """Whether something names the person."""

    NO = "no"
    MAYBE = "maybe"
    YES = "yes"


class Naming:
    """Judges texts and labels.

    In the person's own records one word of their name is enough. In other people's it takes the
    whole name, and one that is not short, not someone else's and no ordinary word.
    """

    def __init__(self, names: Sequence[str], meant: Collection[Person], people: People) -> None:
        self._names, self._meant, self._people = names, meant, people
        self._alone = NameMatcher({_THE_PERSON: names})
        self._own = {
            appearance.record
            for person in meant
            for appearance in person.appearances
            if appearance.name
        }
        self._matchers: dict[RecordTexts, NameMatcher[object]] = {}

    def of_value(self, record: RecordTexts, value: Value) -> IsNamed:
        """Whether a note, a title, a reason or the like names the person."""
        if not self._alone.in_text(value.text):
            return IsNamed.NO
        mentions = self._matcher(record).in_text(value.text)
        verdict = self._verdict(record, value.text, mentions, is_heading=value.kind == "title")
        if verdict is IsNamed.NO or value.kind not in _SIGNATURES:
            return verdict
        is_all = any(is_spelt_like(without_label(value.text), name) for name in self._names)
        is_clear = record in self._own or all(
            mention.possible == {_THE_PERSON} for mention in mentions
        )
        return IsNamed.YES if is_all and is_clear else IsNamed.MAYBE

    def of_label(self, record: RecordTexts | None, label: str) -> IsNamed:
        """Whether a record's name in the store, or a path, names the person."""
        if not self._alone.in_label(label):
            return IsNamed.NO
        return self._verdict(record, label, self._matcher(record).in_label(label), is_heading=True)

    @cached_property
    def namesakes(self) -> dict[Person, list[str]]:
        """The others whose names hold a word of the person's, with those names."""
        others = (person for person in self._people if person not in self._meant)
        names = {person: person.names for person in others}
        related = {name for name in set().union(*names.values()) if self._alone.in_label(name)}
        return {person: own for person, own in names.items() if related.intersection(own)}

    def _verdict(
        self,
        record: RecordTexts | None,
        text: str,
        mentions: Sequence[Mention[object]],
        *,
        is_heading: bool,
    ) -> IsNamed:
        ours = [mention for mention in mentions if _THE_PERSON in mention.possible]
        is_alone = len(mentions) == len(ours) == 1
        if is_heading and is_alone and self._may_be_a_word(record, text, ours[0]):
            return IsNamed.MAYBE
        if any(self._is_sure(record, text, mention) for mention in ours):
            return IsNamed.YES
        return IsNamed.MAYBE if ours else IsNamed.NO

    def _may_be_a_word(
        self, record: RecordTexts | None, heading: str, mention: Mention[object]
    ) -> bool:
        """Whether a name in a heading may be an ordinary word. There, a capital proves nothing.

        "Max wins" names its player, but "Winter cup" need not.
        """
        is_own_game = record is not None and record in self._own and not record.is_tournament
        if mention.whole and is_own_game and without_table(heading) == heading:
            return False
        return is_ordinary(heading[mention.start : mention.end])

    def _is_sure(self, record: RecordTexts | None, text: str, mention: Mention[object]) -> bool:
        if mention.certainty is not Certainty.SURE:
            return False
        if record is not None and record in self._own:
            # In a game, a first name that two players share goes with the first to be erased.
            return _THE_PERSON in mention.best and (
                len(mention.best) == 1 or not record.is_tournament
            )
        word = text[mention.start : mention.end]
        is_short = any(
            is_short_for(word, name) and not is_short_for(name, word) for name in self._plain
        )
        alone = mention.possible == {_THE_PERSON}
        return alone and mention.whole and not is_short and is_distinctive(word)

    @cached_property
    def _plain(self) -> list[str]:
        return [without_label(name) for name in self._names]

    def _matcher(self, record: RecordTexts | None) -> NameMatcher[object]:
        if record is None or record not in self._own:
            return self._among_everyone
        if record not in self._matchers:
            present: dict[object, list[str]] = {
                appearance.person: appearance.person.names
                for appearance in self._people.appearances[record]
                if appearance.person not in self._meant
            }
            strangers = {name for names in self.namesakes.values() for name in names}
            self._matchers[record] = NameMatcher({**present, _THE_PERSON: self._names}, strangers)
        return self._matchers[record]

    @cached_property
    def _among_everyone(self) -> NameMatcher[object]:
        names: dict[object, Sequence[str]] = {tuple(own): own for own in self.namesakes.values()}
        return NameMatcher({**names, _THE_PERSON: self._names})


def without_table(heading: str) -> str:
    """A game's title or stored name, cut back to the tournament's by dropping round and table."""
    return re.sub(r"[ -]\d+-\d+(-.*)?$", "", heading)
