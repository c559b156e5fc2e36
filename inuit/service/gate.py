"""What every request passes first: its language and zone, its link, the limits, and its lane."""

import asyncio
import contextlib
import time
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from inuit.app import links
from inuit.app.links import Link
from inuit.app.repository import Repository
from inuit.base.budget import OverBudget
from inuit.base.clock import in_zone
from inuit.base.language import choose_language, speaking
from inuit.base.refusal import Forbidden, Refusal, Unavailable, WrongCall, notice
from inuit.service.errors import over_budget_response, refusal_response
from inuit.service.lanes import Lanes
from inuit.views.pages import allow, asset

API = "/api/v1"
LARGEST_BODY = 64 * 2**10
LARGEST_UPLOAD = 32 * 2**20
"""Only the organiser may send this much: rosters, records and archives."""
SECONDS_FOR_A_BODY = 30
"""The organiser has twenty times as long."""
_LONG_WAIT = 0.1
"""After waiting this many seconds, a request's link may have been revoked."""


class Rate(NamedTuple):
    """Requests a second, and how many may come at once."""

    steady: float
    burst: float


WITH_A_LINK = Rate(100, 1000)
WITHOUT_A_LINK = Rate(5, 100)


class Allowance:
    """A bucket of requests for each caller, which fills up again at a steady rate."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[object, tuple[float, float]] = {}

    def spend(self, caller: object) -> None:
        """Take one request from the caller's bucket, or refuse."""
        now, (steady, burst) = time.monotonic(), self._rate
        if len(self._buckets) > 100_000:
            self._buckets.clear()
        left, then = self._buckets.get(caller, (burst, now))
        left = min(burst, left + (now - then) * steady)
        self._buckets[caller] = (left - (left >= 1), now)
        if left < 1:
            raise WrongCall("too-fast")


class Gate:
    """No body is read, and no route of the API runs, before its link has been checked."""

    def __init__(self, app: ASGIApp, repository: Repository, lanes: Lanes) -> None:
        self._app, self._repository, self._lanes = app, repository, lanes
        self._known, self._unknown = Allowance(WITH_A_LINK), Allowance(WITHOUT_A_LINK)
        # Printouts open as pages of their own, which inherit this policy.
        printouts = " ".join(
            allow(asset(style)) for style in ("paper.css", "ice-paper.css", "reading.css")
        )
        policy = (
            f"default-src 'none'; script-src 'self'; style-src 'self' {printouts}; "
            "img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'"
        )
        self._headers = {
            "content-security-policy": policy,
            "referrer-policy": "no-referrer",
            "x-content-type-options": "nosniff",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Let a request through, or refuse it."""
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.update(self._headers)
                sent.setdefault("cache-control", "no-store")
            await send(message)

        headers = Headers(scope=scope)
        wishes = [
            QueryParams(scope["query_string"]).get("lang", ""),
            *headers.get("accept-language", "").split(","),
        ]
        with speaking(choose_language(wishes)), in_zone(headers.get("time-zone")):
            try:
                if scope["path"].startswith(API) and scope["path"] != f"{API}/health":
                    await self._in_its_lane(scope, headers, receive, send_guarded)
                else:
                    await self._app(scope, receive, send_guarded)
            except Refusal as refusal:
                await refusal_response(refusal)(scope, receive, send_guarded)
            except OverBudget as given_up:
                await over_budget_response(given_up)(scope, receive, send_guarded)

    async def _in_its_lane(
        self, scope: Scope, headers: Headers, receive: Receive, send: Send
    ) -> None:
        writes = scope["method"] not in ("GET", "HEAD")
        link = await self._admit(scope, headers, writes=writes)
        # A scribe's fork queues like a guest's work: it can set bots playing, and no table waits.
        as_guest = link.role == "scribe" and scope["path"].endswith("/forks")
        with contextlib.ExitStack() as until_answered:
            until_answered.enter_context(self._lanes.unanswered(link))
            if writes:
                receive = await _read_body(link, headers, receive, self._lanes)
            came = time.monotonic()
            async with self._lanes.entered(link, writes=writes, as_guest=as_guest) as leave:
                until_answered.callback(leave)
                if time.monotonic() - came > _LONG_WAIT and not await self._find_link(headers):
                    raise Forbidden("no-link")

                async def send_outside(message: Message) -> None:
                    until_answered.close()  # A slow reader, or a stream, keeps nobody else out.
                    await send(message)

                await self._app(scope, receive, send_outside)

    async def _find_link(self, headers: Headers) -> Link | None:
        scheme, _, key = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        with self._lanes.urgently():  # The link may turn out to be a scribe's.
            return await run_in_threadpool(links.find, self._repository, key)

    async def _admit(self, scope: Scope, headers: Headers, *, writes: bool) -> Link:
        address, link = (scope.get("client") or [""])[0], await self._find_link(headers)
        if link is None:
            self._unknown.spend(address)
            raise Forbidden("no-link")
        self._known.spend((link.root, address))
        scope.setdefault("state", {})["link"] = link
        if writes and _is_cross_site(headers):
            raise Forbidden("cross-site")
        return link


def _is_cross_site(headers: Headers) -> bool:
    # Browsers send the first only to secure origins, and a school's network often has none.
    if site := headers.get("sec-fetch-site"):
        return site != "same-origin"
    try:
        return "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")
    except ValueError:
        return True


async def _next_part(receive: Receive, deadline: float, lanes: Lanes) -> Message:
    while time.monotonic() < deadline and not lanes.closing:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(0.5):
                return await receive()
    raise Unavailable("too-slow")


async def _read_body(link: Link, headers: Headers, receive: Receive, lanes: Lanes) -> Receive:
    """Read a body within the link's limit, whatever it claims, and hand it on whole."""
    most = LARGEST_UPLOAD if link.role == "organiser" else LARGEST_BODY
    claimed, body, more = headers.get("content-length", "0"), bytearray(), True
    deadline = time.monotonic() + SECONDS_FOR_A_BODY * (20 if link.role == "organiser" else 1)
    while more and len(body) <= most and len(claimed) < 12 and int(claimed) <= most:
        message = await _next_part(receive, deadline, lanes)
        if message["type"] != "http.request":
            raise WrongCall("bad-request", key="body", problem=notice("cut-off"))
        body += message.get("body", b"")
        more = message.get("more_body", False)
    if more or len(body) > most:
        raise WrongCall("body-too-large", most=most // 2**10)
    waiting = [{"type": "http.request", "body": bytes(body)}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
