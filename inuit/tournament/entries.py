"""A child's details, and the event that lists them."""

from collections.abc import Sequence
from typing import NamedTuple

from inuit.base.refusal import Refusal, Unreadable
from inuit.base.spelling import given_name_first, parts_at_comma, spellings
from inuit.base.text import LONGEST_NAME, normalise_name, tidy, visible
from inuit.tournament.events.entrants import EntrantListed
from inuit.tournament.state import MOST_ENTRANTS, Entrant
from inuit.tournament.tournament import Tournament


class Child(NamedTuple):
    """Someone who is to be entered."""

    name: str
    school_class: str | None = None
    group: str | None = None
    first_name: str | None = None
    last_name: str | None = None
    short_name: str | None = None

    @classmethod
    def of(cls, entrant: Entrant) -> "Child":
        """An entrant's details."""
        forms = (entrant.first_name, entrant.last_name, entrant.short_name)
        return cls(entrant.name, entrant.class_label, entrant.group_label, *forms)

    @classmethod
    def typed(cls, name: str, school_class: str | None = None, group: str | None = None) -> "Child":
        """A child whose name came in one piece. Only a comma shows its parts."""
        return cls(name, school_class, group, *parts_at_comma(name))

    def renamed(self, name: str) -> "Child":
        """The child under another name. Its parts are known only if one of them has stayed.

        A word that is added to a lone last name may be another one, so only a comma parts them.
        """
        first, last = parts_at_comma(name)
        if self.first_name and (rest := _without(self.first_name, name)):
            first, last = self.first_name, rest
        elif self.last_name and not self.first_name:
            last = last or name
        elif self.last_name and (rest := _without(self.last_name, name)):
            first, last = rest, self.last_name
        return self._replace(name=name, first_name=first, last_name=last, short_name=None)

    @property
    def spellings(self) -> frozenset[str]:
        """The forms in which her name is compared."""
        return spellings(given_name_first(self.name))

    @property
    def class_key(self) -> str | None:
        """The form in which her class is compared, if she has one."""
        return label_key(self.school_class or "") or None

    def fits_class_of(self, other: "Child") -> bool:
        """Whether two have one class. A missing class fits any."""
        return len({self.class_key, other.class_key} - {None}) < 2

    def may_be(self, other: "Child") -> bool:
        """Whether two have one name, however it is spelt, and no different classes."""
        return not self.spellings.isdisjoint(other.spellings) and self.fits_class_of(other)


class EntrantLister:
    """Makes the events that list children. A class or group has one number, however it is typed."""

    def __init__(self, tournament: Tournament) -> None:
        entrants = tournament.entrants.values()
        self._count = len(entrants)
        self._last = {
            "class": max((entrant.class_number or 0 for entrant in entrants), default=0),
            "group": max((entrant.group_number or 0 for entrant in entrants), default=0),
        }
        self._known = {
            "class": {
                label_key(entrant.class_label or f"\0{entrant.class_number}"): entrant.class_number
                for entrant in entrants
                if entrant.class_number
            },
            "group": {
                label_key(entrant.group_label or f"\0{entrant.group_number}"): entrant.group_number
                for entrant in entrants
                if entrant.group_number
            },
        }

    def entered(self, children: Sequence[Child]) -> list[EntrantListed]:
        """The events for new entrants, who get the next numbers."""
        if self._count + len(children) > MOST_ENTRANTS:
            raise Refusal("too-many-entrants", most=MOST_ENTRANTS)
        return [self.listed(*numbered) for numbered in enumerate(children, self._count + 1)]

    def listed(self, number: int, child: Child, *, is_erased: bool = False) -> EntrantListed:
        """The event for the entrant with that number. If she `is_erased`, it has no name."""
        if not (name := tidy(visible(child.name), LONGEST_NAME)):
            raise Unreadable("empty-name")
        personal: dict[str, str | None] = {f"name.{number}": None if is_erased else name}
        forms = {"first": child.first_name, "last": child.last_name, "short": child.short_name}
        for key, typed in forms.items():
            if (form := tidy(visible(typed or ""), LONGEST_NAME)) and not is_erased:
                personal[key] = form
        numbers = {}
        for kind, typed in (("class", child.school_class), ("group", child.group)):
            if label := tidy(visible(typed or ""), LONGEST_NAME):
                known = self._known[kind]
                if label_key(label) not in known:
                    self._last[kind] = known[label_key(label)] = self._last[kind] + 1
                personal[kind], numbers[kind] = label, known[label_key(label)]
        return EntrantListed(
            entrant=number,
            class_number=numbers.get("class"),
            group_number=numbers.get("group"),
            personal=personal,
        )


def label_key(label: str) -> str:
    """The form in which classes and age groups are compared."""
    return normalise_name(label).replace(" ", "")


def _without(part: str, name: str) -> str | None:
    """The rest of a name, if it begins or ends with that part."""
    rests = (name.removeprefix(f"{part} "), name.removesuffix(f" {part}"))
    return next((rest.strip(" ,") for rest in rests if rest != name), None)
