"""Spreading independent jobs over the machine's cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int | None, batch: int
) -> Iterator[Result]:
    """Each job's result, in order. Few results wait at a time, so memory stays flat."""
    workers = min(workers or cores(), len(jobs) // batch)
    if workers < 2:
        yield from map(work, jobs)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    # Ctrl-C reaches every process; only this one should act on it.
    pool = ProcessPoolExecutor(
        workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    waiting: deque[Future[list[Result]]] = deque()
    try:
        for start in range(0, len(jobs), batch):
            waiting.append(pool.submit(_work_through, work, jobs[start : start + batch]))
            if len(waiting) > 4 * workers:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _work_through(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    return [work(job) for job in jobs]
