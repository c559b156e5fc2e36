"""The wording of every refusal, finding and hint, by its code."""

from inuit.views.messages import play, records, service, sheets, tournaments

MESSAGES = (
    play.MESSAGES | records.MESSAGES | service.MESSAGES | sheets.MESSAGES | tournaments.MESSAGES
)
