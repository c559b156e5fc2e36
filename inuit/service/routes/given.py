"""The file that `inuit open` was given."""

import base64

from fastapi import APIRouter, Request

from inuit.base.refusal import Missing
from inuit.service.access import Organiser
from inuit.views.outgoing.study import FileView

router = APIRouter(tags=["study"])


@router.get("/study/file")
def given_file(_: Organiser, request: Request) -> FileView:
    """The file that the service was started with, as it was then. No request can name another."""
    if (file := request.app.state.file) is None:
        raise Missing("no-file-given")
    return FileView(name=file.name, content=base64.b64encode(file.content).decode())
