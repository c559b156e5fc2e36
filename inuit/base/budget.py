"""A limit on the work done for one request. Without one, as in a command, nothing is limited.

A thread cannot be stopped from outside, so each loop that a user can make long calls `checkpoint`.
There the service lets a watcher's work pause for a scribe's, or ends it.
"""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar

FEWEST_PLAYOUTS, MOST_PLAYOUTS = 20, 20_000
"""How many a user may ask for, for each estimate of a review."""

_SLICE = 0.002
"""How many seconds of work may pass between two readings of the CPU clock."""


class OverBudget(Exception):
    """The work was given up. It is not a `Refusal`, so no caller blames the record for it."""


class Budget:
    """An allowance of CPU seconds. Waiting for a lock or a busy machine does not use it up."""

    def __init__(self, seconds: float, give_way: Callable[[], object] = lambda: None) -> None:
        """`give_way` is called between slices. It may wait for more urgent work, or raise."""
        self._seconds, self._give_way = seconds, give_way
        self._began = self._looked = time.monotonic()
        self._used, self._clocks = 0.0, dict[int, float]()

    def check(self) -> None:
        """Raise `OverBudget` if it is spent."""
        if time.monotonic() - self._looked < _SLICE:
            return
        thread, now = threading.get_ident(), time.thread_time()
        self._used += now - self._clocks.get(thread, now)
        self._clocks[thread] = now
        if self._used > self._seconds:
            raise OverBudget
        self._give_way()
        self._looked = time.monotonic()

    @property
    def is_running_low(self) -> bool:
        """Whether half of its time has passed, working or waiting."""
        return time.monotonic() - self._began > self._seconds / 2


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


@contextlib.contextmanager
def spending(budget: Budget) -> Iterator[None]:
    """Hold all work to a budget for a while, also in the threads that it is handed to."""
    token = _current.set(budget)
    try:
        yield
    finally:
        _current.reset(token)


def checkpoint() -> None:
    """Give way, or give up if the budget is spent. Loops that a user can make long call this."""
    if budget := _current.get():
        budget.check()


def is_running_low() -> bool:
    """Whether work that can be taken up again later should stop now."""
    budget = _current.get()
    return budget is not None and budget.is_running_low
