"""The wording of every refusal, finding and hint, by its code."""

from inuit.views.messages import play, records, sheets, tournaments

MESSAGES = play.MESSAGES | records.MESSAGES | sheets.MESSAGES | tournaments.MESSAGES
