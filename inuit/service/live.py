"""Live updates from the feed. A watcher has only a place, so a slow one holds nobody up."""

import asyncio
import contextlib
import contextvars
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool

from inuit.app import links
from inuit.app.links import Link
from inuit.app.loading import GAME
from inuit.app.records import TOURNAMENT
from inuit.app.repository import RecordType, Repository
from inuit.app.visitor import Visitor
from inuit.base import language
from inuit.base.budget import OverBudget
from inuit.base.refusal import Refusal, Unavailable, WrongCall
from inuit.features.following.following import feed_page_view
from inuit.features.tournaments.views import ChangedView
from inuit.game.game import Game
from inuit.log.feed import Cursor
from inuit.log.streams import SIGN_OF_LIFE, StreamVersion
from inuit.service.lanes import Lanes
from inuit.service.server import most_connections
from inuit.tournament.state import Table
from inuit.tournament.tournament import Tournament
from inuit.views.frames import frames_view
from inuit.views.typed import event_view

MOST_STREAMS = 2000
"""The most live streams, if the process may have enough connections. One link gets half."""
_KEPT_MESSAGE = 2**16
"""A longer message is rarely wanted twice, and is not kept."""
_LOOK_EVERY = 0.02
"""How many seconds it may take to notice a change."""
_CHECK_LINKS_EVERY = 0.5
_QUIET_SECONDS = 15
_RETRY, _HEARTBEAT = "retry: 1000\n\n", ":\n\n"
_PAGE = 100


@dataclass(eq=False)
class _Update:
    """One state of a record, with the messages that have been made from it."""

    record: Game | Tournament
    versions: tuple[StreamVersion | None, ...]
    """Those of the record, and of the games at its tables."""
    messages: dict[tuple[object, ...], asyncio.Task[str | None]] = field(default_factory=dict)
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    """Follows the feed for all the watchers of this process, and wakes those with news."""

    def __init__(self, repository: Repository, lanes: Lanes) -> None:
        self._repository, self._lanes = repository, lanes
        self._feed = repository.locator.sql_store.feed
        self._news: dict[str, _Update] = {}
        self._watchers: Counter[str] = Counter()
        self._links: Counter[int] = Counter()
        self._families: Counter[int] = Counter()
        """How many streams each link of the organiser's making has, counting its forks' links."""
        self._revoked: set[int] = set()
        self._links_due = self._sign_due = 0.0
        self._cursor: Cursor | None = None
        self._unchecked: set[str] = set()
        """Records that were read for a new watcher, perhaps before a change that we have passed."""
        self._moved = asyncio.Event()

    async def run(self) -> None:
        """Keep looking into the store until the service closes."""
        while not self._lanes.closing:
            # Even with no watcher, a look now and then lets a restore see that the store is in use.
            if self._links or time.monotonic() >= self._sign_due:
                self._sign_due = time.monotonic() + SIGN_OF_LIFE
                await self._look()
            await asyncio.sleep(_LOOK_EVERY)
        self._moved.set()
        for news in self._news.values():
            news.stale.set()

    def watch(
        self, visitor: Visitor, version: StreamVersion, record: Game | Tournament, after: int
    ) -> AsyncIterator[str]:
        """The messages for a watcher who has seen the events up to `after`."""
        self._require_room(visitor.link)
        if after > len(record.events):
            raise WrongCall("no-such-event", seq=after, events=len(record.events))
        return self._follow(visitor, version, record, after, language.current.get())

    async def watch_store(self, link: Link, after: str | None) -> AsyncIterator[str]:
        """The messages for a reader of the whole feed. A wrong cursor is refused before any."""
        self._require_room(link)
        await run_in_threadpool(feed_page_view, self._repository, after, 1)
        return self._follow_store(link, after)

    def _require_room(self, link: Link) -> None:
        most = min(MOST_STREAMS, most_connections() * 2 // 3)
        # The last tenth is kept for scribes and the organiser.
        room = most - (most // 10 if link.is_guest else 0)
        if self._links.total() >= room or self._families[link.root] >= most // 2:
            raise WrongCall("too-many-streams")

    @contextlib.contextmanager
    def _counted(self, link: Link) -> Iterator[None]:
        self._links[link.number] += 1
        self._families[link.root] += 1
        try:
            yield
        finally:
            self._links -= Counter([link.number])
            self._families -= Counter([link.root])

    def _is_open(self, link: Link) -> bool:
        return not self._lanes.closing and link.number not in self._revoked

    async def _follow_store(self, link: Link, after: str | None) -> AsyncIterator[str]:
        # After a refusal the client connects again, and is then told why.
        with self._counted(link), contextlib.suppress(Refusal, OverBudget):
            yield _RETRY
            while self._is_open(link):
                moved = self._moved
                page = await run_in_threadpool(feed_page_view, self._repository, after, _PAGE)
                after = page.cursor
                if page.items:
                    yield "".join(
                        f"id: {item.cursor}\ndata: {item.model_dump_json()}\n\n"
                        for item in page.items
                    )
                elif not await _is_set_soon(moved):
                    yield _HEARTBEAT

    async def _follow(
        self,
        visitor: Visitor,
        version: StreamVersion,
        record: Game | Tournament,
        after: int,
        lang: str,
    ) -> AsyncIterator[str]:
        self._watchers[version.id] += 1
        self._news.setdefault(version.id, _Update(record, (version,)))
        self._unchecked.add(version.id)
        erasures, seen = version.erasures, None
        with contextlib.ExitStack() as stack:
            stack.enter_context(self._counted(visitor.link))
            stack.callback(self._leave, version.id)
            yield _RETRY
            while self._is_open(visitor.link):
                news = self._news[version.id]
                own = news.versions[0]
                if own is None or own.erasures > erasures:
                    return  # The page connects again, and then shows no erased name.
                if own.erasures == erasures and (
                    len(news.record.events) > after or seen not in (None, news)
                ):
                    if (message := await self._message(news, visitor, after, lang)) is None:
                        return  # The page connects again, and loads what it lacks by itself.
                    yield message + _changed(news, visitor.link)
                    after = max(after, len(news.record.events))
                seen = news
                if not await _is_set_soon(news.stale):
                    yield _HEARTBEAT

    def _leave(self, record_id: str) -> None:
        self._watchers -= Counter([record_id])
        if record_id not in self._watchers:
            del self._news[record_id]

    async def _message(self, news: _Update, visitor: Visitor, after: int, lang: str) -> str | None:
        """What watchers at one place are told, which is made once. None if that was given up."""
        link = visitor.link
        key = (after, link.anonymous, link.is_guest, link.role == "organiser", lang)
        if key not in news.messages:
            # It outlives the request that began the stream, so it takes over none of its budget.
            making = self._make(news.record, visitor, after, lang)
            news.messages[key] = asyncio.create_task(making, context=contextvars.Context())
        message = await asyncio.shield(news.messages[key])
        if message is None or len(message) > _KEPT_MESSAGE:
            news.messages.pop(key, None)
        return message

    async def _make(
        self, record: Game | Tournament, visitor: Visitor, after: int, lang: str
    ) -> str | None:
        with language.speaking(lang), contextlib.suppress(OverBudget, Unavailable):
            async with self._lanes.entered(visitor.link):
                return await run_in_threadpool(_compose, record, visitor, after)
        return None

    async def _look(self) -> None:
        due = time.monotonic() >= self._links_due
        if due:
            self._links_due = time.monotonic() + _CHECK_LINKS_EVERY
        unchecked, self._unchecked, before = self._unchecked, set(), self._cursor
        try:
            fresh, revoked = await run_in_threadpool(
                self._fetch, dict(self._news), unchecked, list(self._links) if due else []
            )
        except Exception as error:  # Whatever went wrong, the watchers of other games need us.
            if self._links:
                logging.getLogger("inuit").warning("Live updates are held up: %s", error)
            self._cursor = None
            await asyncio.sleep(1)
            return
        self._revoked |= revoked
        if revoked or self._cursor != before:
            self._moved.set()
            self._moved = asyncio.Event()
        for stream_id, old in list(self._news.items()):
            if stream_id in fresh or revoked:
                self._news[stream_id] = fresh.get(stream_id) or _Update(old.record, old.versions)
                old.stale.set()

    def _fetch(
        self, known: dict[str, _Update], unchecked: set[str], numbers: list[int]
    ) -> tuple[dict[str, _Update], set[int]]:
        if self._cursor is None:
            changed, self._cursor = set(known), self._feed.end()
        else:
            changed, self._cursor = self._feed.changed_after(self._cursor)
        changed |= unchecked
        fresh = {
            key: now
            for key, old in known.items()
            if not changed.isdisjoint([key, *_games_of(old.record)])
            if (now := self._read(old.record)).versions != old.versions
        }
        return fresh, links.revoked_among(self._repository, numbers)

    def _read(self, old: Game | Tournament) -> _Update:
        repository, store = self._repository, self._repository.store
        kind: RecordType[Any] = GAME if isinstance(old, Game) else TOURNAMENT
        try:
            version = store.versions([old.id])[old.id]
            record = repository.load(repository.cached_ref(kind, version))
        except Unavailable:
            raise
        except (Refusal, KeyError):  # A record that cannot be shown ends only its streams.
            return _Update(old, (None,))
        games = _games_of(record)
        return _Update(record, (version, *(map(store.versions(games).get, games) if games else ())))


async def _is_set_soon(event: asyncio.Event) -> bool:
    """Wait for an event, unless it is time for a heartbeat first."""
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), _QUIET_SECONDS)
    return event.is_set()


def _tables_of(record: Game | Tournament) -> Sequence[Table]:
    return record.rounds[-1].tables if isinstance(record, Tournament) and record.rounds else ()


def _games_of(record: Game | Tournament) -> list[str]:
    return [table.game for table in _tables_of(record) if table.game]


def _compose(record: Game | Tournament, visitor: Visitor, after: int) -> str:
    """Each new event under its `seq` as id, and then the frames that a game's lead to."""
    events = visitor.sees_events(record, after)
    blocks = [
        f"id: {event['seq']}\ndata: {msgspec.json.encode(event_view(event)).decode()}\n\n"
        for event in events
    ]
    if events and isinstance(record, Game):
        frames = frames_view(visitor.shown(record), after)
        blocks.append(f"event: frames\ndata: {frames.model_dump_json()}\n\n")
    return "".join(blocks)


def _changed(news: _Update, link: Link) -> str:
    """A tournament's last message. It lets a table's page fetch only what it lacks."""
    if not isinstance(news.record, Tournament):
        return ""
    own = [table.game for table in _tables_of(news.record) if table.number == link.place]
    games = {game.id: game.length for game in news.versions if game and game.id in own}
    changed = ChangedView(events=len(news.record.events), games=games)
    return f"event: changed\ndata: {changed.model_dump_json()}\n\n"
