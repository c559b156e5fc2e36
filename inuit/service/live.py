"""Server-sent events. Each watcher has only a place in a stream, so a slow one holds nobody up."""

import asyncio
import contextlib
import contextvars
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from inuit.app import links
from inuit.app.links import Link
from inuit.app.loading import GAME
from inuit.app.records import TOURNAMENT
from inuit.app.repository import RecordType, Repository
from inuit.app.routes import ANYONE, After
from inuit.app.visitor import Visitor
from inuit.base import language
from inuit.base.budget import OverBudget
from inuit.base.refusal import Refusal, Unavailable, WrongCall
from inuit.features.tournaments import subscribers
from inuit.features.tournaments.views import ChangedView
from inuit.game.game import Game
from inuit.log.streams import SIGN_OF_LIFE, StreamVersion
from inuit.service.lanes import Lanes
from inuit.service.routing import admitting
from inuit.service.server import most_connections
from inuit.tournament.state import Table
from inuit.tournament.tournament import Tournament
from inuit.views.frames import frames_view
from inuit.views.typed import event_view

MOST_STREAMS = 2000
"""The most live streams, if the process may have enough connections. One link gets half."""
_KEPT_MESSAGE = 2**16
"""A longer message is rarely wanted twice, and is not kept."""
_LOOK_EVERY = 0.05
"""How many seconds it may take to notice what another process wrote."""
_SHORTEST_PAUSE = 0.02
_CHECK_LINKS_EVERY = 0.5
_HEARTBEAT = 15


_STREAM: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}


@dataclass(eq=False)
class _Update:
    """One state of a record, with the messages that have been made from it."""

    record: Game | Tournament
    versions: tuple[StreamVersion | None, ...]
    messages: dict[tuple[object, ...], asyncio.Task[str | None]] = field(default_factory=dict)
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    """Looks into the store for all the watchers of this process, and wakes those with news."""

    def __init__(self, repository: Repository, lanes: Lanes) -> None:
        self._repository, self._store, self._lanes = repository, repository.store, lanes
        self._news: dict[str, _Update] = {}
        self._watchers: Counter[str] = Counter()
        self._links: Counter[int] = Counter()
        self._families: Counter[int] = Counter()
        """How many streams each link of the organiser's making has, counting its forks' links."""
        self._revoked: set[int] = set()
        self._links_due = self._sign_due = 0.0
        self._written = asyncio.Event()

    async def run(self) -> None:
        """Keep looking into the store until the service closes."""
        loop = asyncio.get_running_loop()
        self._repository.subscribers.append(
            lambda _: self._news and loop.call_soon_threadsafe(self._written.set)
        )
        while not self._lanes.closing:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._written.wait(), _LOOK_EVERY)
            self._written.clear()
            if self._news:
                await self._look()
                await asyncio.sleep(_SHORTEST_PAUSE)
            elif time.monotonic() >= self._sign_due:
                self._sign_due = time.monotonic() + SIGN_OF_LIFE
                # The answer is not needed: the query lets a restore see that the store is in use.
                with contextlib.suppress(Unavailable):
                    await run_in_threadpool(self._store.has_erasures)
        for news in self._news.values():
            news.stale.set()

    def watch(
        self, visitor: Visitor, version: StreamVersion, record: Game | Tournament, after: int
    ) -> AsyncIterator[str]:
        """The messages for a watcher who has seen the events up to `after`."""
        most = min(MOST_STREAMS, most_connections() * 2 // 3)
        # The last tenth is kept for scribes and the organiser.
        room = most - (most // 10 if visitor.link.is_guest else 0)
        if self._links.total() >= room or self._families[visitor.link.root] >= most // 2:
            raise WrongCall("too-many-streams")
        if after > len(record.events):
            raise WrongCall("no-such-event", seq=after, events=len(record.events))
        return self._follow(visitor, version, record, after, language.current.get())

    async def _follow(
        self,
        visitor: Visitor,
        version: StreamVersion,
        record: Game | Tournament,
        after: int,
        lang: str,
    ) -> AsyncIterator[str]:
        self._watchers[version.id] += 1
        self._links[visitor.link.number] += 1
        self._families[visitor.link.root] += 1
        self._news.setdefault(version.id, _Update(record, (version,)))
        erasures, seen = version.erasures, None
        try:
            yield "retry: 1000\n\n"
            while not self._lanes.closing and visitor.link.number not in self._revoked:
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
                try:
                    await asyncio.wait_for(news.stale.wait(), _HEARTBEAT)
                except TimeoutError:
                    yield ":\n\n"
        finally:
            self._watchers -= Counter([version.id])
            self._links -= Counter([visitor.link.number])
            self._families -= Counter([visitor.link.root])
            if version.id not in self._watchers:
                del self._news[version.id]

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
                self._news[stream_id] = fresh.get(stream_id) or _Update(old.record, old.versions)
                old.stale.set()

    def _fetch(
        self, known: dict[str, _Update], numbers: list[int]
    ) -> tuple[dict[str, _Update], set[int]]:
        wanted = {key: [key, *_games_of(update.record)] for key, update in known.items()}
        versions, fresh = (
            self._store.versions({record_id for ids in wanted.values() for record_id in ids}),
            {},
        )
        for key, ids in wanted.items():
            if (now := tuple(map(versions.get, ids))) != known[key].versions:
                try:
                    fresh[key] = _Update(self._read(known[key].record, versions[key]), now)
                except Unavailable:
                    raise
                except (Refusal, KeyError):  # A record that cannot be shown ends only its streams.
                    fresh[key] = _Update(known[key].record, (None,))
        return fresh, links.revoked_among(self._repository, numbers)

    def _read(self, old: Game | Tournament, version: StreamVersion) -> Game | Tournament:
        kind = GAME if isinstance(old, Game) else TOURNAMENT
        record: Game | Tournament = subscribers.load_current(self._repository, kind, version)
        return record


def _tables_of(record: Game | Tournament) -> Sequence[Table]:
    return record.rounds[-1].tables if isinstance(record, Tournament) and record.rounds else ()


def _games_of(record: Game | Tournament) -> list[str]:
    return [table.game for table in _tables_of(record) if table.game]


def _compose(record: Game | Tournament, visitor: Visitor, after: int) -> str:
    """Each new event under its `seq` as id, and then the frames that a game's lead to."""
    events = visitor.sees_events(record, after)
    blocks = [
        f"id: {event['seq']}\ndata: {event_view(event).model_dump_json()}\n\n" for event in events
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


router = APIRouter(tags=["records"])

Anyone = Annotated[Visitor, Depends(admitting(*ANYONE))]
LastEventId = Annotated[int | None, Header(ge=0, le=10**9)]


@router.get("/games/{game}/events", response_class=StreamingResponse, responses=_STREAM)
async def game_events(
    visitor: Anyone,
    request: Request,
    game: str,
    after: After = 0,
    last_event_id: LastEventId = None,
) -> Response:
    """Each event under its `seq` as id, and after each batch a `frames` message."""
    version = await run_in_threadpool(links.game_version, visitor.repository, visitor.link, game)
    return await _stream(visitor, request, GAME, version, last_event_id or after)


@router.get("/tournaments/{tournament}/events", response_class=StreamingResponse, responses=_STREAM)
async def tournament_events(
    visitor: Anyone,
    request: Request,
    tournament: str,
    after: After = 0,
    last_event_id: LastEventId = None,
) -> Response:
    """Each event under its `seq` as id, and `changed` whenever it or a game at its tables does."""
    version = await run_in_threadpool(
        links.tournament_version, visitor.repository, visitor.link, tournament
    )
    return await _stream(visitor, request, TOURNAMENT, version, last_event_id or after)


async def _stream(
    visitor: Visitor, request: Request, kind: RecordType[Any], version: StreamVersion, after: int
) -> Response:
    record = await run_in_threadpool(subscribers.load_current, visitor.repository, kind, version)
    messages = request.app.state.hub.watch(visitor, version, record, after)
    # The header asks a proxy such as nginx not to hold messages back.
    return StreamingResponse(
        messages, media_type="text/event-stream", headers={"x-accel-buffering": "no"}
    )
