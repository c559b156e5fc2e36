"""Running the service, within what the system allows one process."""

import asyncio
import contextlib
import http.client
import sys
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

_WANTED_FILES = 10_240
"""The most that macOS lets a process ask for, and enough for every stream."""
_OTHER_FILES = 96
"""Kept free for the store, the pages' files, and connections that are just being accepted."""
_ACCEPTED_AT_ONCE = 8
_MOST_ON_WINDOWS = 500
"""Python's `select` takes 512 sockets there, and ends the event loop at one more."""


def run(
    host: str,
    port: int,
    workers: int,
    announce: Callable[[], object],
    create: str | Callable[[], Any] = "inuit.service.application:create_app",
) -> None:
    """Serve until stopped. `announce` is called once the service answers.

    Only a single worker can `create` its application with a function that has no name.
    """
    threading.Thread(target=_when_ready, args=(host, port, announce), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.run(
            create,
            factory=True,
            host=host,
            port=port,
            workers=workers,
            loop=f"{__name__}:Loop",
            http=LimitedConnection,
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )


@cache
def most_connections() -> int:
    """How many connections this process can hold. It first asks for all the files that it may."""
    if sys.platform == "win32":
        return _MOST_ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    if 0 <= soft < wanted:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    return max(soft if soft >= 0 else wanted, 2 * _OTHER_FILES) - _OTHER_FILES


class Loop(asyncio.SelectorEventLoop):
    """The loop on every system.

    Windows' usual one closes the listening socket for good when one accept fails, as it does if a
    phone leaves the network at that moment (CPython issue 93821).
    """

    async def create_server(self, *given: Any, backlog: int = 100, **options: Any) -> Any:
        """Let many connections wait, but accept few at a time, so that a rush leaves files free."""
        server = await super().create_server(*given, backlog=_ACCEPTED_AT_ONCE, **options)
        for listening in server.sockets:
            with listening.dup() as same:
                same.listen(backlog)
        return server


class LimitedConnection(H11Protocol):
    """A connection beyond the limit replaces the longest idle one, or is closed if none is idle."""

    _active = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Make room, before the event loop begins to watch the socket."""
        super().connection_made(transport)
        self._active = time.monotonic()
        if len(self.connections) > most_connections():
            everyone: set[Any] = self.connections
            idle = (
                connection
                for connection in everyone
                if connection.cycle is None or connection.cycle.response_complete
            )
            oldest = min(idle, key=lambda connection: connection._active)
            self.connections.discard(oldest)
            oldest.transport.abort()

    def data_received(self, data: bytes) -> None:
        """Note that it is in use."""
        self._active = time.monotonic()
        super().data_received(data)


def own_host(host: str) -> str:
    """Where this computer reaches a service that listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def _when_ready(host: str, port: int, announce: Callable[[], object]) -> None:
    own = own_host(host)
    while True:
        with contextlib.closing(http.client.HTTPConnection(own, port, timeout=30)) as connection:
            try:
                connection.request("GET", "/api/v1/health")
                if connection.getresponse().status == http.HTTPStatus.OK:
                    break
            except (OSError, http.client.HTTPException):
                pass
        time.sleep(0.05)
    announce()
