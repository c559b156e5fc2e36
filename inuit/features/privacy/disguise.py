"""A game with colours in the place of its players' names."""

from collections.abc import Sequence
from typing import NamedTuple

from inuit.app.anonymous import COLOURS, disguised_game
from inuit.base.language import _, current
from inuit.base.mentions import Certainty, NameMatcher
from inuit.base.refusal import Notice, notice
from inuit.base.text import LONGEST_NOTE, normalise_name
from inuit.features.privacy.people import People, Person
from inuit.features.privacy.texts import RecordTexts
from inuit.game.game import Game
from inuit.game.remembering import remembered_with_game
from inuit.tournament.tournament import Tournament

_SOMEONE = "\u2026"


class Disguised(NamedTuple):
    """Games without their names, and a notice for each text that had one, or may have."""

    games: list[Game]
    notices: list[Notice]
    has_texts: bool
    """Whether any note, title or reason is kept, in which a stranger's name would stay."""

    @property
    def doubts(self) -> list[str]:
        """The texts, as they now are, with a word that was kept or that gave way to three dots."""
        texts = (
            reason.values["now"]
            for reason in self.notices
            if reason.code == "word-kept" or _SOMEONE in reason.values["now"]
        )
        return list(dict.fromkeys(texts))


def in_colours(games: Sequence[Game], tournaments: Sequence[Tournament] = ()) -> Disguised:
    """Games that belong together, with colours for names in all their texts.

    Three dots stand for any other entrant of their `tournaments`, and where it is unclear who is
    meant, or whether anyone is.
    """
    names = _names_by_colour(games, tournaments)
    each = [_in_colours(game, names, current.get()) for game in games]
    notices = {
        (reason.code, *reason.values.values()): reason for one in each for reason in one.notices
    }
    has_texts = any(one.has_texts for one in each)
    return Disguised([one.games[0] for one in each], list(notices.values()), has_texts)


@remembered_with_game
def _in_colours(game: Game, names: dict[str, list[str]], _language: str) -> Disguised:
    """One game in colours. `_language` is only there so that the cache tells languages apart."""
    matcher, notices, texts = NameMatcher(names), list[Notice](), list[str]()

    def disguise(text: str) -> str:
        hidden, kept = _hidden(text, matcher)
        if kept and (colour := _colour_of_word(text, names)):
            hidden, kept = colour, []
        if hidden != text:
            notices.append(notice("text-changed", was=text, now=hidden))
        notices.extend(notice("word-kept", word=word, now=hidden) for word in kept)
        texts.append(hidden)
        return hidden[:LONGEST_NOTE]

    disguised = disguised_game(game, disguise)
    return Disguised([disguised], notices, any(text != _SOMEONE for text in texts))


def _hidden(text: str, matcher: NameMatcher[str]) -> tuple[str, list[str]]:
    """The text without names, and the words that stay in it because they look ordinary."""
    hidden, mentions = text, matcher.in_text(text)
    for mention in reversed(
        [mention for mention in mentions if mention.certainty is not Certainty.UNLIKELY]
    ):
        # "Adas" may be a stranger, but is hidden just as well if it is taken for Ada's.
        is_sure = mention.certainty is Certainty.SURE or text.startswith("s", mention.end)
        clear = is_sure and len(mention.best) == 1
        hidden = (
            hidden[: mention.start]
            + (min(mention.best) if clear else _SOMEONE)
            + hidden[mention.end :]
        )
    return hidden, [
        text[mention.start : mention.end]
        for mention in mentions
        if mention.certainty is Certainty.UNLIKELY
    ]


def _colour_of_word(text: str, names: dict[str, list[str]]) -> str | None:
    """The colour for a text that is just one word of a name, such as the answer "will"."""
    word = normalise_name(text)
    found = [
        colour for colour, own in names.items() if word in normalise_name(" ".join(own)).split()
    ]
    return None if not found else found[0] if len(found) == 1 else _SOMEONE


def _names_by_colour(
    games: Sequence[Game], tournaments: Sequence[Tournament]
) -> dict[str, list[str]]:
    """Every name that the records ever held, by colour. Those with no seat go under three dots."""
    records = [RecordTexts.of("", game.events) for game in games]
    cups = [RecordTexts.of("", day.events, day) for day in tournaments]
    people, colours = People([*records, *cups]), dict[Person, str]()
    for game, record in zip(games, records, strict=True):
        seats = {normalise_name(name): seat for seat, name in enumerate(game.names)}
        for appearance in people.appearances[record]:
            if (seat := seats.get(normalise_name(appearance.name))) is not None:
                colours[appearance.person] = _(COLOURS[seat])
    names: dict[str, list[str]] = {}
    for person in people:
        names.setdefault(colours.get(person, _SOMEONE), []).extend(person.names)
    scribes = (
        value.text for record in records for value in record.values if value.kind == "scribe"
    )
    names.setdefault(_SOMEONE, []).extend(scribes)
    return names
