"""Who is calling, and what their link lets them reach and see."""

from collections.abc import Sequence
from dataclasses import dataclass

from inuit.app import links
from inuit.app.anonymous import anonymous_game, anonymous_tournament
from inuit.app.links import Link
from inuit.app.loading import GameRef
from inuit.app.repository import Repository
from inuit.game.game import Game
from inuit.game.shown import shown_texts, with_only
from inuit.log.chain import Sealed, count_texts
from inuit.log.streams import Stream
from inuit.tournament.tournament import Tournament


@dataclass(frozen=True)
class Visitor:
    """Someone whose link has been checked. Every route and stream shows records through here."""

    link: Link
    repository: Repository
    base_url: str

    def game(
        self, id_or_name: str, head: str | None = None, write_id: str | None = None
    ) -> GameRef:
        """A game that the link covers, to be written to at that head."""
        ref = links.authorise_game(self.repository, self.link, id_or_name)
        if head:
            links.require_writable(self.repository, self.link, self.repository.load(ref), head)
        if head and self.link.parent:
            links.require_small(self.repository.load(ref))
        return ref._replace(head=head, seen_as=self.shown, write_id=write_id)

    def record(self, id_or_name: str) -> Stream:
        """The stream of any game or tournament, which only the organiser reaches."""
        return self.repository.store.stream(
            links.authorise(self.repository, self.link, id_or_name).name
        )

    def sees_game(self, id_or_name: str) -> Game:
        """A game that the link covers, as it may see it."""
        return self.shown(self.repository.load(self.game(id_or_name)))

    def shown(self, game: Game) -> Game:
        """A game as the link may see it."""
        return anonymous_game(game) if self.link.anonymous else game

    def sees_events(self, record: Game | Tournament, after: int) -> Sequence[Sealed]:
        """A record's later events, with nothing that the link's page does not show.

        Only the organiser gets a tournament's data. Other pages just need to know that it changed.
        """
        if self.link.role == "organiser":
            return record.events[after:]
        if isinstance(record, Tournament):
            return [{**event, "data": {}, "personal": {}} for event in record.events[after:]]
        game = self.shown(record)
        events = game.events[after:]
        return (
            with_only(events, set(shown_texts(game)), game.names) if count_texts(events) else events
        )

    def shown_tournament(self, tournament: Tournament) -> Tournament:
        """A tournament as the link may see it."""
        return anonymous_tournament(tournament) if self.link.anonymous else tournament
