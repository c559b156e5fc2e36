"""Reading rosters, and opening a tournament with them."""

from fastapi import APIRouter

from inuit.app import tournaments
from inuit.app.locator import store_name_from
from inuit.base.refusal import Unreadable
from inuit.service.access import Organiser
from inuit.service.incoming_tournaments import NewTournamentBody, RostersBody
from inuit.tournament.commands.days import NewTournament
from inuit.tournament.rosters.preview import preview
from inuit.tournament.rosters.reader import read_rosters
from inuit.views.outgoing.roster_previews import RosterPreviewView, roster_preview_view
from inuit.views.outgoing.rosters import OpenedTournamentView, opened_view
from inuit.views.outgoing.tournaments import tournament_view
from inuit.views.refusals import where

router = APIRouter(tags=["tournaments"])


@router.post("/rosters")
def preview_rosters(_visitor: Organiser, body: RostersBody) -> RosterPreviewView:
    """What rosters hold and are read as, also where they cannot be read yet. Nothing is stored."""
    return roster_preview_view(preview(body.files(), body.layout()))


@router.post("/tournaments")
def create_tournament(visitor: Organiser, body: NewTournamentBody) -> OpenedTournamentView:
    """Open a tournament. With `dry_run`, only show what its roster is read as."""
    try:
        roster = read_rosters(body.files(), body.layout())
    except Unreadable as refusal:  # A refusal's body has no key for the file that it is about.
        if place := where(refusal.place).rstrip(": "):
            refusal.hint("see-roster", place=place)
        raise
    earlier = visitor.repository.load(visitor.tournament(body.earlier)) if body.earlier else None
    named = body.ruleset(visitor.finder) if body.rules or body.rules_toml else None
    rules, settings = tournaments.rules_and_settings(earlier, named, body, visitor.finder)
    new = NewTournament(
        roster.without(body.leave_out), rules, settings, body.title, body.seed, earlier
    )
    name = body.name or store_name_from(body.title or "tournament")
    opened = tournaments.create(
        visitor.repository, name, new, dry_run=body.dry_run, may_be_retry=True
    )
    shown = tournament_view(visitor.status(opened), visitor.link.has_table)
    return OpenedTournamentView(**vars(shown) | vars(opened_view(opened, roster, earlier)))
