"""A league's fixtures as an iCalendar feed."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from leagues.queries.displays import about_fixture, side_labels
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season
from leagues.wording import OUTCOMES

EVENING = timedelta(hours=2)
_STATUS = {"postponed": "TENTATIVE", "void": "CANCELLED", "forfeit": "CANCELLED"}


def feed_of(season: Season, entry: UUID | None, page: str) -> bytes:
    """A fixture with no date yet is left out. `page` is the address of the league's."""
    title = f"{season.league} · {season.labels[entry]}" if entry else season.league.name
    feed, now = Calendar(), timezone.now()
    feed.add("prodid", "-//Matador//League fixtures//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", title)
    for fixture in season.fixtures:
        is_wanted = fixture.entries[1:] and entry in (None, *fixture.entries)
        if is_wanted and (fixture.starts_at or fixture.date):
            feed.add_component(_event(season, fixture, page, now))
    written: bytes = feed.to_ical()
    return written


def _event(season: Season, fixture: FixtureState, page: str, now: datetime) -> Event:
    event, names = Event(), " – ".join(side_labels(season, fixture))
    start = fixture.starts_at.astimezone(UTC) if fixture.starts_at else fixture.date
    assert start
    event.add("uid", f"{fixture.id}@matador")
    event.add("dtstamp", now)
    event.add("dtstart", start)
    event.add("dtend", start + (EVENING if fixture.starts_at else timedelta(days=1)))
    event.add("status", _STATUS.get(fixture.outcome, "CONFIRMED"))
    remark = f" ({OUTCOMES[fixture.outcome]})" if fixture.outcome in _STATUS else ""
    event.add("summary", names + remark)
    round = _("Round %(number)s") % {"number": fixture.round}
    event.add("description", f"{season.league}, {round}. {about_fixture(season, fixture)}")
    event.add("url", page)
    if fixture.venue:
        event.add("location", fixture.venue)
    return event
