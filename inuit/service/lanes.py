"""Scribes and the organiser go first. Work for anyone else queues, is kept short, and gives way."""

import asyncio
import contextlib
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from weakref import WeakValueDictionary

from inuit.app.links import Link
from inuit.base.budget import Budget, OverBudget, spending
from inuit.base.refusal import Unavailable, WrongCall
from inuit.service.server import most_connections

SECONDS = {"organiser": 120.0, "scribe": 10.0, "guest": 5.0}
"""The processor time that one request may take."""
LONGEST_WAIT = 15.0
_AT_ONCE = {"read": 3, "write": 2}
"""How many reads and writes of guests may run at once. A single link gets one less of each."""
_GRACE = 0.01
_LONGEST_PAUSE = 0.05
"""After its first moments a guest's work pauses this long at a time while a scribe's is done."""


class Closing(OverBudget):
    """The service is stopping, and does not wait for a guest's work."""


class Lanes:
    """Decides whose work runs. A guest who waits holds no thread and no connection to the store."""

    def __init__(self) -> None:
        self.closing = False
        self._all = {kind: asyncio.Semaphore(places) for kind, places in _AT_ONCE.items()}
        self._by_link: WeakValueDictionary[tuple[int, str], asyncio.Semaphore] = (
            WeakValueDictionary()
        )
        self._urgent, self._calm = 0, threading.Event()
        self._calm.set()
        self._unanswered: Counter[int] = Counter()

    @contextlib.contextmanager
    def unanswered(self, link: Link) -> Iterator[None]:
        """Count a guest's request until its answer begins, and refuse it if too many wait."""
        room = most_connections() // 4
        if link.is_guest and (
            self._unanswered.total() >= room or self._unanswered[link.root] >= room // 2
        ):
            raise WrongCall("too-fast")
        own = Counter([link.root] * link.is_guest)
        self._unanswered += own
        try:
            yield
        finally:
            self._unanswered -= own

    @contextlib.contextmanager
    def urgently(self) -> Iterator[None]:
        """Guests' work pauses meanwhile, as Python runs only one thread at a time."""
        self._urgent += 1
        self._calm.clear()
        try:
            yield
        finally:
            self._urgent -= 1
            if not self._urgent:
                self._calm.set()

    @contextlib.asynccontextmanager
    async def entered(
        self, link: Link, *, writes: bool = False, as_guest: bool = False
    ) -> AsyncIterator[Callable[[], None]]:
        """Work for a link, in its lane and budget. Yields a function that leaves the lane early."""
        with contextlib.ExitStack() as place:
            if as_guest or link.is_guest:
                await self._queue(place, link, "write" if writes else "read")
                budget = Budget(SECONDS["guest"], self._giving_way())
            else:
                place.enter_context(self.urgently())
                budget = Budget(SECONDS[link.role])
            with spending(budget):
                yield place.close

    async def _queue(self, place: contextlib.ExitStack, link: Link, kind: str) -> None:
        own = self._by_link.setdefault((link.root, kind), asyncio.Semaphore(_AT_ONCE[kind] - 1))
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                for places in (own, self._all[kind]):
                    await places.acquire()
                    place.callback(places.release)
        except TimeoutError:
            raise Unavailable("too-busy") from None
        self._require_open()

    def _giving_way(self) -> Callable[[], None]:
        began = time.monotonic()

        def give_way() -> None:
            self._require_open()
            # The event loop is what sets the event, so it must never wait for it.
            if time.monotonic() - began > _GRACE and not is_event_loop():
                self._calm.wait(_LONGEST_PAUSE)

        return give_way

    def _require_open(self) -> None:
        if self.closing:
            raise Closing


def is_event_loop() -> bool:
    """Whether this thread is the one that runs the event loop."""
    try:
        return bool(asyncio.get_running_loop())
    except RuntimeError:
        return False
