from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from conventions.history import Line
from players.models import Decision, Player


def decisions_about(player: Player, after: int = 0) -> list[Line]:
    """The latest first."""
    decisions = player.decisions.filter(pk__gt=after).select_related("by").order_by("-pk")
    return [Line(d.at, d.by.shown_name, describe(d), d.reason) for d in decisions]


def describe(decision: Decision) -> str:
    match decision.action:
        case Decision.Action.DISMISSED:
            return _("Dismissed a report")
        case Decision.Action.RENAMED:
            return _("Replaced the name %(before)s with %(after)s") % vars(decision)
        case Decision.Action.LIFTED:
            return _("Lifted the suspension")
    if decision.until is None:
        return _("Suspended the account for good")
    until = date_format(timezone.localtime(decision.until), "DATETIME_FORMAT")
    return _("Suspended the account until %(until)s") % {"until": until}
