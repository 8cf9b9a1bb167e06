"""Who changed what in a match, in words."""

from typing import Any

from django.utils.translation import gettext as _

from conventions.history import Line
from games.models import Event, Match


def history_of(match: Match) -> list[Line]:
    events = match.events.filter(by__isnull=False).select_related("by").order_by("number")
    return [Line(event.at, str(event.by), _describe(event), event.why) for event in events]


def _describe(event: Event) -> str:
    facts = {name: _figures(value) for name, value in event.public.items()}
    match event.type, event.public:
        case "created", _any:
            text = _("Created the match")
        case "deal_finished", _any:
            text = _("Entered deal %(deal)s: pips %(pips)s")
        case "score_entered", {"stopped": True}:
            text = _("Ended the match at %(totals)s, when time was called")
        case "score_entered", _any:
            text = _("Entered the final score %(totals)s")
        case "corrected", {"deal": None, "after": None}:
            text = _("Reopened the match at %(before)s")
        case "corrected", {"deal": None}:
            text = _("Corrected the final score from %(before)s to %(after)s")
        case "corrected", {"after": None}:
            text = _("Struck out deal %(deal)s: pips %(before)s")
        case "corrected", _any:
            text = _("Corrected deal %(deal)s from %(before)s to %(after)s")
        case "confirmed", _any:
            text = _("Confirmed the result")
        case _other:
            text = _("Voided the match") if event.why else _("Cancelled the match")
    return text % facts


def _figures(value: Any) -> Any:
    return " : ".join(map(str, value)) if isinstance(value, list) else value
