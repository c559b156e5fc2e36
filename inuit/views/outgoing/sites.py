"""A site before it is published."""

from pydantic import Field

from inuit.views.outgoing.view import ReasonView, TypedView, placed_view
from inuit.views.site.site import Site


class SitePreviewView(TypedView):
    """What a site would show of names, and what to know before it goes on the web."""

    title: str
    names: list[str] = Field(description="What it calls each child.")
    warnings: list[ReasonView]


def site_preview_view(site: Site) -> SitePreviewView:
    """All that can be told without making its pages."""
    return SitePreviewView(
        title=site.title,
        names=[label for _number, label in sorted(site.names.labels.items())],
        warnings=[placed_view(it) for it in site.notices],
    )
