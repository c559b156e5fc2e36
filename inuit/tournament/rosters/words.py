"""The English and German words of rosters, and what a cell looks like whatever its heading says."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from inuit.base.spelling import spellings
from inuit.base.spreadsheets.grid import is_error

# Stems are written without accents, and may be joined: "schuler" and "name" give "Schülername".
_STEMS = {
    "name": "name heisst called who wer",
    "first": "first fore given vor",
    "last": "last sur family",
    "first name": "forename vorname",
    "preferred": "preferred bevorzugte bevorzugter",
    "preferred first name": "rufname",
    "last name": "lastname surname nachname familienname zuname",
    "child": """child children kid pupil student learner player participant entrant attendee member
        daughter kind kinder schuler spieler teilnehmer teilnehmende mitglied mitglieder tochter""",
    "adult": """parent guardian carer mother father adult contact emergency eltern elternteil mutter
        vater erziehungsberechtigte erziehungsberechtigter sorgeberechtigte sorgeberechtigter
        kontakt kontaktperson notfall ansprechpartner erwachsene buyer purchaser doctor arzt kaufer
        collect collected pick abgeholt abholen abholer abholung holt""",
    "adult staff": """teacher coach staff organiser organizer supervisor lehrer lehrkraft lehrkrafte
        lehrperson leitung leiter betreuer begleitperson trainer organisator""",
    "class": "class form homeroom section klasse schulklasse lerngruppe",
    "grade": "grade",
    "year": "year jahrgang stufe",
    "club": "club school institution team verein schule mannschaft",
    "group": "group category gruppe kategorie ak",
    "age": "age old alter alt",
    "role": "role type rolle funktion typ",
    "turn": "turn",
    "time": "time timestamp zeit zeitstempel startzeit",
    "other": """id login user account email mail phone date birth birthday gender address nick
        middle short friend file signature size benutzer anmelde telefon datum geburt
        geschlecht adresse spitz kurz freund datei unterschrift schuljahr duration dauer room raum
        partner spielpartner favourite favorite""",
    "other count": "number nummer nr",
    "another": "sibling second third another further geschwister zweite dritte weitere",
    "total": """total subtotal sum count average mean points possible summe zwischensumme gesamt
        insgesamt anzahl zahl durchschnitt mittelwert punkte gesamtergebnis boys girls jungen
        madchen""",
    "title": """list roster register attendance tournament cup liste turnier pokal anmeldung
        meisterschaft""",
    "filler": "full grand long display lang anzeige",
}
_WHOLE_WORDS = {
    "and": "and und",
    "your": "your ihr ihre dein deine",
    "filler": """a all an are attend attends attending be does enter for from how in is legal of or
        our part playing please s son take taking the their to what which will you alle angemeldeten
        besucht bitte das deines der des die ein eingeben es fur geben geht ihres im ist lautet mit
        nimmt oder sie sohn spielt teil voller vollstandiger von welche welcher wie""",
}
_ABOUT = {stem: tuple(about.split()) for about, stems in _STEMS.items() for stem in stems.split()}
_ALONE = {word: (about,) for about, words in _WHOLE_WORDS.items() for word in words.split()}
_ENDINGS = ("", "s", "n", "es", "en", "in", "innen")
_BOTH_SEXES = re.compile(r"[/*:_(]-?(in(nen)?|[rs])\b\)?", re.IGNORECASE)
_A_CLASS = re.compile(r"\b(?:(?:reg\w*|tutor|form|class)\W+group|home[\W_]room|reg\W+form)\b")
_A_PREFERRED_NAME = re.compile(
    r"\b(?:known\W+(?:as|by)|goes\W+by|(?:likes?|prefers?)\W+to\W+be\W+called|name\W+used)\b"
)
_PREFERRED = re.compile(r"\b(?:chosen|usual|calling|wunsch)(?=\W*(?:first\W*|fore|sur|vor)?name)")
_A_CLIPPED_LAST_NAME = re.compile(r"\b(?:nach|zu|familien)(?=\W+(?:und|and)\W+vorname)")
_LONGEST_PHRASE = 200
_LONGEST_WORD = 40

UNKNOWN, NUMBER = "unknown", "number"


_WORD = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f'\u2019.-])*"
_LIST_NUMBER = r"[#(]?\d{1,4}(?: ?[.):\u2013-] | |[.)])"
LIST_MARK = re.compile(rf"^(?:{_LIST_NUMBER}|[-*\u2022\u2013\u2610] )(?=[^\W\d_])")
CLASS_LABEL = r"(?:0?\d|1[0-3])(?:[ /.-]?[a-z]|[a-z]{2}|[/.]\d)"
GROUP_LABEL = r"u ?\d{1,2}"
# The first that fits decides.
_KINDS = {
    "yes-no": r"(?i:true|false|wahr|falsch|yes|no|ja|nein|x|n/a)",
    "date": r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}.*|\d{1,2}:\d\d.*",
    "number": r"[-+#]?\d[\d.,]*\s?[%)]?",
    "class": f"(?i:{CLASS_LABEL})",
    "group": f"(?i:{GROUP_LABEL})",
    "email": r"\S+@\S+",
    "titled": r"(?i:(mrs?|ms|mx|dr|frau|herr|fr|hr)(\. ?| )[^\W\d_].*|miss (\w\.? )?\S+)",
    "login": r"[^\W\d_]+[._]\w{2,}[\w.]*|[^\W\d_]+\d+|(?!Ma?c)[^\W\d_]+[a-z][A-Z][^\W\d_]*",
    "word": rf"{_WORD}",
    "words": rf"{_WORD}(?:,? {_WORD}){{1,5}}(?: \(.*\))?",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}
_LONGEST = 120
_SAMPLE = 300
DATA = frozenset({"yes-no", "date", "number", "class", "group", "email", "error"})
"""The kinds that are neither a name nor a heading."""


@lru_cache(maxsize=4096)
def topics(text: str) -> tuple[str, ...]:
    """What each word of a text is about, in order."""
    text = _BOTH_SEXES.sub("", text[:_LONGEST_PHRASE])
    text = re.sub("[,/&+]", " and ", re.sub("(?<=[a-z])(?=[A-Z])", " ", text))
    plain = min(spellings(text), key=len).replace("schueler", "schuler")
    plain = _A_CLASS.sub("class", plain).replace("christian name", "first name")
    plain = _PREFERRED.sub("preferred", _A_PREFERRED_NAME.sub("preferred name", plain))
    words = re.findall(r"\d\w*|[^\W\d_]+", _A_CLIPPED_LAST_NAME.sub("last name", plain))
    return tuple(topic for word in words for topic in _topics_of_word(word))


def _topics_of_word(word: str) -> tuple[str, ...]:
    if word[0].isdigit():
        return (NUMBER,)
    known = _compound(word[:_LONGEST_WORD]) or _ALONE.get(word)
    return known or ((UNKNOWN, "name") if word.endswith("name") else (UNKNOWN,))


@lru_cache(maxsize=4096)
def _compound(word: str) -> tuple[str, ...]:
    """What the stems of a word are about. Nothing, unless it is made wholly of stems."""
    for length in range(len(word), 1, -1):
        if about := _ABOUT.get(word[:length]):
            if word[length:] in _ENDINGS:
                return about
            for ending in _ENDINGS:
                if more := _compound(word[length:].removeprefix(ending)):
                    return about + more
    return ()


def kind_of(cell: str) -> str:
    """One of `DATA`; `titled` as "Mrs Roth"; `login`; one `word` or a few `words`; or `text`."""
    if is_error(cell):
        return "error"
    text = LIST_MARK.sub("", " ".join(cell[:_LONGEST].split()))
    if _PATTERNS["class"].fullmatch(cell):  # "3 a" is no item of a list.
        return "class"
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(text)), "text")


def usual_kind(cells: Iterable[str]) -> str | None:
    """The kind of most of a column's cells; None if it is empty. Errors count only alone."""
    kinds = Counter(map(kind_of, list(filter(None, cells))[:_SAMPLE]))
    errors = kinds.pop("error", 0)
    if not kinds:
        return "error" if errors else None
    return kinds.most_common(1)[0][0]
