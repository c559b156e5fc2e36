"""The wording of every refusal, finding and hint, by its code."""

from inuit.views.messages import (
    lessons,
    many_games,
    play,
    records,
    rosters,
    rulesets,
    service,
    sheets,
    tournaments,
)

MESSAGES = (
    lessons.MESSAGES
    | many_games.MESSAGES
    | play.MESSAGES
    | records.MESSAGES
    | rosters.MESSAGES
    | rulesets.MESSAGES
    | service.MESSAGES
    | sheets.MESSAGES
    | tournaments.MESSAGES
)
