"""Server-sent events. Each watcher has only a place in a stream, so a slow one holds nobody up."""

import asyncio
import contextlib
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from inuit.game.game import Game
from inuit.log import links
from inuit.log.links import Link
from inuit.log.marks import Mark, marks_of
from inuit.refusal import Refusal, Unavailable, WrongCall
from inuit.service import outgoing, showing
from inuit.service.shelf import Shelf
from inuit.tournament.tournament import Tournament
from inuit.views import language

MOST_STREAMS = 2000
MOST_STREAMS_A_LINK = 1000
_LOOK_EVERY = 0.05
"""How many seconds it may take to notice what another process wrote."""
_SHORTEST_PAUSE = 0.02
_CHECK_LINKS_EVERY = 0.5
_HEARTBEAT = 15


@dataclass(eq=False)
class _News:
    """One state of a record, with the messages that have been made from it."""

    record: Game | Tournament
    marks: tuple[Mark | None, ...]
    messages: dict[tuple[int, bool, str], str] = field(default_factory=dict)
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    """Looks into the store for all the watchers of this process, and wakes those with news."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._news: dict[str, _News] = {}
        self._watchers: Counter[str] = Counter()
        self._links: Counter[int] = Counter()
        self._revoked: set[int] = set()
        self._links_due = 0.0
        self._written = asyncio.Event()
        self.closing = False

    async def run(self) -> None:
        """Keep looking until cancelled."""
        loop = asyncio.get_running_loop()
        self._shelf.on_write = lambda: loop.call_soon_threadsafe(self._written.set)
        while not self.closing:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._written.wait(), _LOOK_EVERY)
            self._written.clear()
            if self._news:
                await self._look()
                await asyncio.sleep(_SHORTEST_PAUSE)
        for news in self._news.values():
            news.stale.set()

    def watch(
        self, link: Link, mark: Mark, record: Game | Tournament, after: int
    ) -> AsyncIterator[str]:
        """The messages for a watcher who has seen the events up to `after`."""
        if self._links.total() >= MOST_STREAMS or self._links[link.number] >= MOST_STREAMS_A_LINK:
            raise WrongCall("too-many-streams")
        if after > len(record.events):
            raise WrongCall("no-such-event", seq=after, events=len(record.events))
        return self._follow(link, mark, record, after, language.current.get())

    async def _follow(
        self, link: Link, mark: Mark, record: Game | Tournament, after: int, lang: str
    ) -> AsyncIterator[str]:
        self._watchers[mark.id] += 1
        self._links[link.number] += 1
        self._news.setdefault(mark.id, _News(record, (mark,)))
        erasures, seen = mark.erasures, None
        try:
            yield "retry: 1000\n\n"
            while not self.closing and link.number not in self._revoked:
                news = self._news[mark.id]
                own = news.marks[0]
                if own is None or own.erasures > erasures:
                    return  # The page connects again, and then shows no erased name.
                if own.erasures == erasures and (
                    len(news.record.events) > after or seen not in (None, news)
                ):
                    yield self._message(news, link, after, lang)
                    after = max(after, len(news.record.events))
                seen = news
                try:
                    await asyncio.wait_for(news.stale.wait(), _HEARTBEAT)
                except TimeoutError:
                    yield ":\n\n"
        finally:
            self._watchers -= Counter([mark.id])
            self._links -= Counter([link.number])
            if mark.id not in self._watchers:
                del self._news[mark.id]

    def _message(self, news: _News, link: Link, after: int, lang: str) -> str:
        key = (after, link.anonymous, lang)
        if key not in news.messages:
            with language.speaking(lang):
                news.messages[key] = _compose(news.record, link, after)
        return news.messages[key]

    async def _look(self) -> None:
        due = time.monotonic() >= self._links_due
        if due:
            self._links_due = time.monotonic() + _CHECK_LINKS_EVERY
        try:
            fresh, revoked = await run_in_threadpool(
                self._fetch, dict(self._news), list(self._links) if due else []
            )
        except Exception as error:  # Whatever went wrong, the watchers of other games need us.
            logging.getLogger("inuit").warning("Live updates are held up: %s", error)
            await asyncio.sleep(1)
            return
        self._revoked |= revoked
        for stream_id, old in list(self._news.items()):
            if stream_id in fresh or revoked:
                self._news[stream_id] = fresh.get(stream_id) or _News(old.record, old.marks)
                old.stale.set()

    def _fetch(
        self, known: dict[str, _News], numbers: list[int]
    ) -> tuple[dict[str, _News], set[int]]:
        store, fresh = self._shelf.store, {}
        wanted = {
            stream_id: [stream_id, *_games_of(news.record)] for stream_id, news in known.items()
        }
        marks = marks_of(store, {it for ids in wanted.values() for it in ids})
        for stream_id, ids in wanted.items():
            if (now := tuple(map(marks.get, ids))) != known[stream_id].marks:
                try:
                    fresh[stream_id] = _News(self._shelf.read(marks[stream_id]), now)
                except Unavailable:
                    raise
                except (
                    Refusal,
                    KeyError,
                ):  # A record that cannot be shown ends its own streams only.
                    fresh[stream_id] = _News(known[stream_id].record, (None,))
        return fresh, links.revoked_among(store, numbers) if numbers else set()


def _games_of(record: Game | Tournament) -> list[str]:
    tables = record.rounds[-1].tables if isinstance(record, Tournament) and record.rounds else ()
    return [table.game for table in tables if table.game]


def _compose(record: Game | Tournament, link: Link, after: int) -> str:
    """Each new event under its `seq` as id, and then what they lead to."""
    if isinstance(record, Game):
        game = showing.game_for(link, record)
        events, last = game.events[after:], ""
        if events:
            last = _block("event: frames", outgoing.Frames, showing.frames_view(game, after))
    else:
        events = showing.tournament_for(link, record).events[after:]
        last = "event: changed\ndata: {}\n\n"
    blocks = (_block(f"id: {it['seq']}", outgoing.Event, showing.event_view(it)) for it in events)
    return "".join(blocks) + last


def _block(first_line: str, shape: type[BaseModel], value: object) -> str:
    return f"{first_line}\ndata: {outgoing.as_json(shape, value)}\n\n"
