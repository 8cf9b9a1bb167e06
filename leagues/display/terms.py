"""A league's calendar and a competition's plan, in words."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils.formats import date_format, time_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.display.tables import plain
from leagues.formats.calendars import Calendar
from leagues.formats.plans import Plan
from leagues.models import League
from leagues.wording import TIEBREAKS, TIMEOUTS, WITHDRAWALS


def describe_calendar(calendar: Calendar) -> str:
    text = ngettext(
        "from %(first)s, every %(days)s day",
        "from %(first)s, every %(days)s days",
        calendar.every_days,
    ) % {"first": date_format(calendar.first), "days": calendar.every_days}
    if calendar.time:
        text += ", " + _("at %(time)s") % {"time": time_format(calendar.time)}
    if calendar.skip:
        text += ", " + _("but not on %(days)s") % {
            "days": "; ".join(map(date_format, calendar.skip))
        }
    return text


def describe_autorun(autorun: Mapping[str, Any] | None) -> str:
    if not autorun:
        return _("no")
    start = date_format(localtime(datetime.fromisoformat(autorun["starts_at"])), "DATETIME_FORMAT")
    times = {name: describe_time(autorun[f"{name}_seconds"]) for name in ("round", "turn")}
    parts = [_("from %(start)s; a round: %(round)s; a turn: %(turn)s") % {"start": start, **times}]
    parts += [_("rounds: %(count)s") % {"count": autorun["rounds"]}] if autorun["rounds"] else []
    return "; ".join(parts + ([_("paused")] if autorun["paused"] else []))


def describe_time(seconds: int) -> str:
    if not seconds % 86400:
        days = seconds // 86400
        return ngettext("%(count)s day", "%(count)s days", days) % {"count": days}
    if not seconds % 3600:
        hours = seconds // 3600
        return ngettext("%(count)s hour", "%(count)s hours", hours) % {"count": hours}
    if not seconds % 60:
        minutes = seconds // 60
        return ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes}
    return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}


def describe_plan(plan: Plan) -> str:
    return ". ".join(_(text) % values for text, values in plan.sentences())


def describe_scheme(league: League) -> list[tuple[str, str]]:
    scheme = league.scheme
    terms = [
        (_("Format"), league.format_in_words),
        (
            _("Points for a win, a draw and a loss"),
            " / ".join(str(plain(points)) for points in scheme.points),
        ),
        (_("A walkover is booked as"), " : ".join(map(str, scheme.walkover_totals))),
        (_("Tie-breaks"), "; ".join(str(TIEBREAKS[name]) for name in scheme.tiebreaks) or "—"),
    ]
    if (kind := league.get_fixture_kind()).has_card:
        terms.insert(1, (_("A fixture is"), kind.describe()))
        terms.insert(3, (_("Points for each board won"), str(plain(scheme.per_board))))
    own = {
        "legs": (
            _("In a round robin, opponents meet"),
            _("Twice") if league.legs == 2 else _("Once"),
        ),
        "withdrawal": (_("When somebody withdraws"), str(WITHDRAWALS[scheme.withdrawal])),
        "table_size": (_("A full table seats"), str(league.table_size)),
        "third_place": (_("A match for third place"), _("yes") if league.third_place else _("no")),
    }
    terms += [own[setting] for setting in league.get_format().own_settings]
    if league.most_rounds:
        terms.append((_("Number of rounds"), str(league.most_rounds)))
    if league.seconds_a_turn:
        terms.append((_("Time for a turn online"), describe_time(league.seconds_a_turn)))
    if league.timeout_rule:
        terms.append((_("If time runs out"), str(TIMEOUTS[league.timeout_rule])))
    return terms
