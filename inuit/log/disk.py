"""Writing files so that a crash or a full disk leaves the old content or the new, never a mix."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from inuit.refusal import Unavailable, WrongCall
from inuit.text import cause_of


@contextlib.contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the system's errors into a refusal that names the file."""
    try:
        yield
    except OSError as error:
        raise Unavailable("cannot-write", path=str(path), why=cause_of(error)) from None


def save(path: Path, content: bytes, *, overwrite: bool = False) -> None:
    """Write a file that a user asked for. One that exists is kept unless they said otherwise."""
    with writing_to(path):
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(content)
        elif path.exists() and not overwrite:
            raise WrongCall("file-exists", path=str(path))
        else:
            replace(path.resolve(), content)


def replace(path: Path, content: bytes) -> None:
    """Give a file this content, atomically and durably."""
    with drafting(path) as draft:
        add(draft, content)


@contextlib.contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """An empty file that takes the place of `path` if all goes well, and vanishes if not."""
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.touch(exist_ok=False)
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def add(path: Path, content: bytes) -> None:
    """Append all of `content` durably, or none of it."""
    with path.open("ab", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        try:
            rest = memoryview(content)
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(size)
            raise


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some file systems cannot sync one.
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
