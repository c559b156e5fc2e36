"""Answers that a browser saves as a file."""

from fastapi import Response


def download(content: bytes, media_type: str) -> Response:
    """A file. The page that asked for it gives it its name."""
    return Response(content, media_type=media_type, headers={"content-disposition": "attachment"})
