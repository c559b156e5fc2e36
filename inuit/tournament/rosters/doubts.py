"""What whoever gave a roster should check, though it could be read."""

from collections.abc import Iterator, Sequence

from inuit.base.files import CODE_PAGES
from inuit.base.refusal import Notice, notice
from inuit.base.spelling import given_name_first, spellings
from inuit.base.spreadsheets.grid import Row
from inuit.tournament.rosters.roster import IGNORED, ClassList, ListedChild
from inuit.tournament.rosters.tables import HeadedRows
from inuit.tournament.rosters.words import LIST_MARK, NUMBER, topics, usual_kind

_NAMES_SHOWN = 3
_SIBLINGS = ({"another", "name"}, {"another", "child"}, {"child", NUMBER})


def about_columns(table: HeadedRows, roles: Sequence[str], rows: Sequence[Row]) -> Iterator[Notice]:
    """A column of brothers and sisters that is not read, and a comma that no heading explains."""
    for place, text in enumerate(table.texts):
        said, is_read = set(topics(text)), roles[place : place + 1] not in ([], [IGNORED])
        is_sibling = said == {"another"} or any(said >= sibling for sibling in _SIBLINGS)
        has_names = usual_kind(row.cell(place) for row in rows) in ("word", "words")
        if is_sibling and has_names and not is_read and not said & {"class", "group", "club"}:
            yield notice("more-children", heading=text)
    if not table.header and "name" in roles:
        names = (LIST_MARK.sub("", row.cell(roles.index("name"))) for row in rows)
        if turned := next((name for name in names if given_name_first(name) != name), None):
            yield notice("name-turned", text=turned, name=given_name_first(turned))


def hidden_rows(found: ClassList) -> Iterator[Notice]:
    """A warning if rows are hidden, since a filter may have been left on by mistake."""
    if count := sum(row.reason.code == "row-is-hidden" for row in found.left_out):
        yield notice("rows-hidden", count=count)


def other_spellings(found: ClassList) -> Iterator[Notice]:
    """What has accents in a list that is not Unicode, and how other code pages would spell it."""
    texts = (text for entry in found.entries for text in entry.child if text)
    accented = list(dict.fromkeys(text for text in texts if not text.isascii()))
    if found.encoding and accented:
        doubt = notice("encoding-unsure", name=found.encoding, keys=accented)
        saved = [text.encode(found.encoding, "replace") for text in accented[:_NAMES_SHOWN]]
        for other in CODE_PAGES:
            if other != found.encoding:
                spelt = [text.decode(other, "replace") for text in saved]
                doubt = doubt.hint("take-encoding", name=other, items=spelt)
        yield doubt.hint("mend-accents")


def children_twice(lists: Sequence[ClassList]) -> Iterator[Notice]:
    """Each child whose name came before, unless their classes tell the two apart."""
    before: dict[str, dict[str, tuple[int, ClassList, ListedChild]]] = {}
    entries = ((found, entry) for found in lists for entry in found.entries)
    for number, (found, entry) in enumerate(entries, 1):
        keys = [
            " ".join(sorted(spelling.split())) for spelling in sorted(spellings(entry.child.name))
        ]
        namesakes = next(filter(None, map(before.get, keys)), {})
        school_class = entry.child.class_key or ""
        same = namesakes.get(school_class) or namesakes.get(
            "" if school_class else next(iter(namesakes), "")
        )
        if same:
            yield notice(
                "child-twice",
                name=entry.child.name,
                other=f"{same[1].label}:{same[2].line}",
                first=same[0],
                number=number,
            ).at(source=found.label, line=entry.line)
        namesakes.setdefault(school_class, (number, found, entry))
        before |= dict.fromkeys(keys, namesakes)
