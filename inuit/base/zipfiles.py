"""ZIP files from strangers, such as archives and spreadsheets, opened within limits."""

import contextlib
import io
import zipfile
from collections.abc import Iterable, Iterator

from inuit.base.refusal import Refusal, Unreadable, notice

MOST_MEMBERS = 20_000


def is_zip(content: bytes) -> bool:
    """Whether these bytes begin like a ZIP file."""
    return content.startswith(b"PK\x03\x04")


@contextlib.contextmanager
def unpacking(content: bytes, most: int) -> Iterator[zipfile.ZipFile]:
    """Open a ZIP file that unpacks to at most `most` bytes. Any failure to read it is a refusal.

    The stated sizes can be relied on, because `zipfile` stops inflating a member at that size.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            members = packed.infolist()
            if len(members) > MOST_MEMBERS or sum(member.file_size for member in members) > most:
                raise Unreadable("unpacks-too-large", most=most // 2**20, members=MOST_MEMBERS)
            if any(
                member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                for member in members
            ):
                raise Unreadable("damaged-zip", why=notice("unusual-compression"))
            yield packed
    except Refusal:
        raise
    except Exception as error:  # Damage shows as a dozen kinds of error, here and in XML readers.
        raise Unreadable("damaged-zip", why=str(error) or type(error).__name__) from None


def unpack(packed: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """A member's content. The read is bounded by its stated size, in case that size is a lie."""
    with packed.open(member) as file:
        return file.read(member.file_size + 1)


def zipped(members: Iterable[tuple[str, bytes]]) -> bytes:
    """A ZIP file with these names and contents."""
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, member in members:
            packed.writestr(name, member)
    return content.getvalue()
