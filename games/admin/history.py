"""Who changed what in a match, in words."""

from typing import Any

from django.utils.translation import gettext as _

from conventions.history import Line
from games.models import Event, Match


def history_of(match: Match, after: int = 0) -> list[Line]:
    events = match.events.filter(by__isnull=False, number__gt=after)
    events = events.select_related("by").order_by("number")
    voidings = set(match.events.filter(type="cancelled").values_list("number", flat=True))
    return [Line(e.at, str(e.by), _describe(e, e.number - 1 in voidings), e.why) for e in events]


def _describe(event: Event, was_void: bool) -> str:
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
        case "corrected", _any if was_void:
            text = _("Restored the match at %(after)s")
        case "corrected", {"deal": None}:
            text = _("Corrected the final score from %(before)s to %(after)s")
        case "corrected", {"after": None}:
            text = _("Struck out deal %(deal)s: pips %(before)s")
        case "corrected", _any:
            text = _("Corrected deal %(deal)s from %(before)s to %(after)s")
        case "confirmed", _any:
            text = _("Confirmed the result")
        case "left", _any:
            text = _("Left the match")
        case _other:
            text = _("Voided the match") if event.why else _("Cancelled the match")
    return text % facts


def _figures(value: Any) -> Any:
    return " : ".join(map(str, value)) if isinstance(value, list) else value
