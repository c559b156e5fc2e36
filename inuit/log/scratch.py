"""A place for the working copy of a backup, which must not outlive a process that is killed."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

_PREFIX, _COPY, _LOCK = "inuit-restore-", "copy.db", "in-use"


@contextlib.contextmanager
def working_copy() -> Iterator[Path]:
    """A path in a temporary folder. That is locked while in use, and a kill releases the lock."""
    from filelock import FileLock

    sweep()
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as folder, FileLock(Path(folder, _LOCK)):
        yield Path(folder, _COPY)


def sweep() -> None:
    """Delete the working copies that nobody uses. They hold names, even ones that were erased."""
    from filelock import FileLock

    # A folder that has no copy yet may be one whose lock is about to be taken.
    try:
        copies = list(Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_COPY}"))
    except FileNotFoundError:  # On a full disk, Python finds no temporary folder.
        return
    for copy in copies:
        with contextlib.suppress(OSError):  # It is in use, or another user's.
            with FileLock(copy.with_name(_LOCK), blocking=False):
                pass
            shutil.rmtree(copy.parent)
