"""Writing files under the right endings, so that a crash leaves the old content or the new."""

import contextlib
import glob
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from inuit.base.files import cause_of
from inuit.base.refusal import Unwritable, WrongCall

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5)
"""The seconds between tries to rename a file."""


_OWN = {
    "jsonl": (".jsonl", ".ndjson"),
    "sheet": (".txt",),
    "csv": (".csv",),
    "archive": (".zip",),
    "html": (".html", ".htm"),
    "svg": (".svg",),
    "png": (".png",),
    "gif": (".gif",),
    "toml": (".toml",),
    "store": (".db", ".sqlite", ".sqlite3"),
    "folder": (),
}
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_FOREIGN = """.tsv .parquet .docx .doc .odt .pages .rtf .md .pdf
    .ppt .odp .jpg .jpeg .webp .bmp .tif .tiff .heic .eps .mp4 .json .xml .yaml .yml
    .sql .pptx .gz .tgz .tar .bz2 .xz .7z .rar""".split()  # noqa: SIM905
_KNOWN = frozenset(_FOREIGN).union(_WORKBOOKS, *_OWN.values())


@contextlib.contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the system's errors into a refusal that names the file."""
    try:
        yield
    except OSError as error:
        raise Unwritable("cannot-write", path=str(path), why=cause_of(error)) from None


def save(path: Path, content: bytes, *, overwrite: bool = False) -> None:
    """Write a file that a user asked for. One that exists is kept unless they said otherwise."""
    with writing_to(path):
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(content)
        else:
            require_free(path, overwrite=overwrite)
            replace(path.resolve(), content)


def require_free(path: Path, *, overwrite: bool) -> None:
    """Refuse a file that exists, unless the user said otherwise; and a store whatever they said."""
    if _is_database(path):
        raise WrongCall("would-overwrite-store", path=str(path))
    if path.exists() and not overwrite:
        raise WrongCall("file-exists", path=str(path))


def replace(path: Path, content: bytes) -> None:
    """Give a file this content, atomically and durably."""
    with drafting(path) as draft:
        draft.write_bytes(content)


@contextlib.contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """An empty file that takes the place of `path` if all goes well, and vanishes if not."""
    draft = path.with_name(f"{_draft_prefix(path)}{os.urandom(8).hex()}.tmp")
    try:
        draft.touch(exist_ok=False)
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        with draft.open("ab") as file:
            _sync(file.fileno())
        move(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def drafts_of(path: Path) -> list[Path]:
    """A file's drafts and their logs. Unless someone is writing it, killed processes left them."""
    return list(path.parent.glob(f"{glob.escape(_draft_prefix(path))}{'[0-9a-f]' * 16}.tmp*"))


def begins_with(path: Path, start: bytes) -> bool:
    """Whether a file begins with these bytes."""
    with path.open("rb") as file:
        return file.read(len(start)) == start


def move(source: Path, target: Path) -> None:
    """Rename a file over another. Windows refuses while a reader or a virus scanner has either."""
    for pause in _PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


def add(path: Path, content: bytes) -> None:
    """Append all of `content` durably, or none of it."""
    with path.open("ab", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        try:
            rest = memoryview(content)
            while rest:
                rest = rest[file.write(rest) :]
            _sync(file.fileno())
        except BaseException:
            file.truncate(size)
            raise


def _is_database(path: Path) -> bool:
    """Whether it is a SQLite database, as a store or a backup is, or the log of one."""
    whole = Path(re.sub("-(wal|shm|journal)$", "", str(path)))
    with contextlib.suppress(OSError):
        return whole.is_file() and begins_with(whole, b"SQLite format 3\0")
    return False


def _draft_prefix(path: Path) -> str:
    return f".{path.name[:50]}."  # In UTF-8 that leaves room within a name's 255 bytes.


def _sync(handle: int) -> None:
    """On macOS, fsync leaves the data in the drive's cache. Some file systems can do no more."""
    if sys.platform == "darwin":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some file systems cannot sync one.
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def require_ending(path: Path, form: str) -> None:
    """Refuse a name whose ending means another format. One that means none is fine."""
    found = path.suffix.lower()
    if found in _KNOWN and found not in _OWN[form]:
        if form == "folder":
            raise WrongCall("ending-of-a-file", path=str(path), found=found)
        if (form, found) == ("html", ".pdf"):
            raise WrongCall("not-a-page", path=str(path))
        refusal = WrongCall("wrong-ending", path=str(path), found=found, ending=_OWN[form][0])
        raise (
            refusal.hint("spreadsheets-are-csv")
            if form == "jsonl" and found in _WORKBOOKS
            else refusal
        )
