"""An audit's report."""

from collections.abc import Iterator

from inuit.base.language import _, counted
from inuit.game.findings import Report, short_head
from inuit.views.refusals import message, where


def report_lines(report: Report, *, strict: bool) -> Iterator[str]:
    """A line for each finding, and the verdict."""
    labels = {"fault": _("fault"), "warning": _("warning")}
    for finding in report.findings:
        place = finding.at(source=report.source).place
        yield f"{where(place)}{labels[finding.severity]}: {message(finding)}"
    faults, warnings = len(report.faults), len(report.findings) - len(report.faults)
    facts = [
        _("ok") if report.ok(strict=strict) else _("FAILED"),
        counted("{n} fault", "{n} faults", faults) if faults else "",
        counted("{n} warning", "{n} warnings", warnings) if warnings else "",
        counted("{n} event", "{n} events", report.events),
        _("not over") if report.unfinished else "",
        _("head {head}", head=short_head(report.head)) if report.head else "",
    ]
    yield f"{report.source}: {', '.join(filter(None, facts))}"
