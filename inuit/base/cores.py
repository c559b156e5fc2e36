"""Spreading independent jobs over the machine's cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from inuit.base.language import current, speaking

Job = TypeVar("Job")
Result = TypeVar("Result")


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int | None, batch: int
) -> Iterator[Result]:
    """Each job's result, in order. Few jobs and results wait at a time, so memory stays flat."""
    later = iter(jobs)
    first = list(islice(later, (workers or cores()) * batch))
    workers, every = len(first) // batch, chain(first, later)
    if workers < 2:
        yield from map(work, every)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    # Ctrl-C reaches every process; only this one should act on it.
    pool = ProcessPoolExecutor(
        workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    waiting: deque[Future[list[Result]]] = deque()
    try:
        while some := list(islice(every, batch)):
            waiting.append(pool.submit(_work_through, work, some, current.get()))
            if len(waiting) > 4 * workers:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _work_through(
    work: Callable[[Job], Result], jobs: Sequence[Job], language: str
) -> list[Result]:
    with speaking(language):
        return [work(job) for job in jobs]
