"""Records keep their times in UTC. People see them in their own time zone."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta, timezone, tzinfo

_zone: ContextVar[tzinfo | None] = ContextVar("zone", default=None)
"""The zone in which times are shown. None means this computer's own."""
_OUT_OF_RANGE = (ValueError, OverflowError, OSError)
"""A record may state any time, also one that does not exist."""


@contextlib.contextmanager
def in_zone(name: str | None) -> Iterator[None]:
    """Show times in the zone of that name, such as `Europe/Berlin`, if this computer knows it."""
    from zoneinfo import ZoneInfo

    try:
        zone = ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        zone = None
    token = _zone.set(zone)
    try:
        yield
    finally:
        _zone.reset(token)


def local_time(at: str) -> str:
    """A time of a record as people read it, with its zone."""
    try:
        time = datetime.fromisoformat(at).astimezone(_zone.get())
    except _OUT_OF_RANGE:
        return f"{at[:10]} {at[11:19]} UTC"
    # Each system has its own names for zones, so this gives the offset.
    return f"{time:%Y-%m-%d %H:%M:%S} {timezone(time.utcoffset() or timedelta())}"


def local_day(when: str) -> str:
    """The day on which a time falls. A day that someone has stated stays as it is."""
    return local_time(when)[:10] if "T" in when else when


def start_of(day: str, later: int = 0) -> str:
    """When a local day begins, or the day so many days `later`, in UTC to the second."""
    try:
        midnight = datetime.fromisoformat(day).replace(tzinfo=_zone.get()) + timedelta(later)
        return midnight.astimezone(UTC).isoformat()[:19]
    except _OUT_OF_RANGE:
        return f"{day}T{24 * later:02}"
