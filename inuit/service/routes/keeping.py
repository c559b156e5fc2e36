"""Backups and erasure."""

from fastapi import APIRouter, Response

from inuit.app import backups, erasing
from inuit.endpoints.incoming import ErasureBody
from inuit.service.access import Organiser
from inuit.service.downloads import download
from inuit.views.outgoing.erasure import WordedErasureView, worded_erasure_view

router = APIRouter(tags=["store"])

_SQLITE = "application/vnd.sqlite3"


@router.get("/backup", response_class=Response, responses={200: {"content": {_SQLITE: {}}}})
def backup(visitor: Organiser) -> Response:
    """The whole store as a file for `inuit db restore`, without the secrets of unfinished dice."""
    content = backups.backup_bytes(visitor.repository)
    return download(content, _SQLITE)


@router.post("/erasures")
def erase(visitor: Organiser, body: ErasureBody) -> WordedErasureView:
    """Show what an erasure would take; or with `shown`, erase that for good."""
    repository = visitor.repository
    targets = [visitor.record(body.tournament).label] if body.tournament else []
    request = erasing.Request(body.name, targets, body.also, in_store=True)
    if body.shown is not None and not body.dry_run:
        return worded_erasure_view(
            erasing.erase_as_shown(repository, request, body.shown), erased=True
        )
    return worded_erasure_view(erasing.Outcome(erasing.plan(repository, request), {}), erased=False)
