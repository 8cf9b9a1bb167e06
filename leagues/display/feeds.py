"""A league's fixtures as an iCalendar feed (RFC 5545)."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import cache
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from django.utils import translation
from django.utils.translation import gettext as _
from icalendar import Calendar, Timezone, TimezoneStandard, vText
from icalendar.parser import Contentline

from leagues.display.fixtures import side_labels, when_in_words
from leagues.season.fixtures import FixtureState
from leagues.season.labels import entry_labels
from leagues.season.season import Season
from leagues.wording import OUTCOMES

EVENING = timedelta(hours=2)
_STATUS = {"postponed": "TENTATIVE", "void": "CANCELLED", "forfeit": "CANCELLED"}


class Revision(NamedTuple):
    """What was last published of a fixture's event."""

    digest: str
    sequence: int
    revised_at: datetime


def feed_of(
    season: Season, revisions: Mapping[UUID, Revision], entry: UUID | None, page: str
) -> bytes:
    """A fixture with no date yet is left out. `page` is the address of the league's."""
    label, writer = season.labels.get(entry) if entry else None, _EventWriter(season, page)
    events = [
        writer.event(fixture, revisions[fixture.id])
        for fixture in season.fixtures
        if is_in_feed(fixture) and entry in (None, *fixture.entries)
    ]
    return calendar_of(f"{season.league} · {label}" if label else season.league.name, events)


def calendar_of(title: str | None, events: Sequence[bytes]) -> bytes:
    feed = Calendar()
    feed.add("prodid", "-//Matador//League fixtures//EN")
    feed.add("version", "2.0")
    if title:
        feed.add("x-wr-calname", title)
    # A calendar must have a component (section 3.6), and a time zone is one that shows nothing.
    end = b"END:VCALENDAR\r\n"
    return b"".join([feed.to_ical().removesuffix(end), *(events or [_utc().to_ical()]), end])


def is_in_feed(fixture: FixtureState) -> bool:
    return bool(not fixture.is_bye and _start(fixture))


def event_digests(season: Season) -> dict[UUID, str]:
    """Returns a hash of what each fixture's event says. It is the same in every language."""
    league = season.league
    with translation.override(None):
        names = entry_labels(league.club_id, season.entries.values(), at_desk=False)
    digests = {}
    for fixture in season.fixtures:
        facts = [
            *(_start(fixture), fixture.starts_at and league.zone),
            fixture.outcome in _STATUS and fixture.outcome,
            *(league.name, fixture.round, fixture.venue or fixture.table),
            *(names[entry] for entry in fixture.entries),
        ]
        digests[fixture.id] = sha256(repr([*map(str, facts)]).encode()).hexdigest()
    return digests


def _start(fixture: FixtureState) -> date | None:
    return fixture.starts_at.astimezone(UTC) if fixture.starts_at else fixture.date


class _EventWriter:
    """Writes events line by line. The library's `Event` takes seconds over a large league."""

    def __init__(self, season: Season, page: str) -> None:
        self._season, self._page = season, page
        self._line = cache(_line)  # most lines are the same in many events
        self._round = _("Round %(number)s")
        self._whens: dict[object, str] = {}
        self._place = cache(lambda table: _("Table %(number)s") % {"number": table})

    def event(self, fixture: FixtureState, revision: Revision) -> bytes:
        season, start = self._season, _start(fixture)
        assert start
        if start not in self._whens:
            self._whens[start] = when_in_words(season, fixture)
        remark = f" ({OUTCOMES[fixture.outcome]})" if fixture.outcome in _STATUS else ""
        round = self._round % {"number": fixture.round}
        about = f"{self._whens[start]} · {fixture.venue or self._place(fixture.table)}"
        shared = {
            "SEQUENCE": str(revision.sequence),
            # In a calendar with no METHOD, both are the time of the last revision (3.8.7.2).
            "DTSTAMP": revision.revised_at,
            "LAST-MODIFIED": revision.revised_at,
            "DTSTART": start,
            "DTEND": start + (EVENING if fixture.starts_at else timedelta(days=1)),
            "STATUS": _STATUS.get(fixture.outcome, "CONFIRMED"),
            "URL": self._page,
            "LOCATION": fixture.venue,
        }
        lines = [
            f"BEGIN:VEVENT\r\nUID:{fixture.id}@matador\r\n".encode(),
            _line("SUMMARY", " – ".join(side_labels(season, fixture)) + remark),
            _line("DESCRIPTION", f"{season.league}, {round}. {about}"),
            *(self._line(name, value) for name, value in shared.items() if value),
            b"END:VEVENT\r\n",
        ]
        return b"".join(lines)


def _line(name: str, value: str | date) -> bytes:
    """The library escapes the text, and folds the line."""
    if isinstance(value, datetime):
        text = f"{name}:{value.astimezone(UTC):%Y%m%dT%H%M%SZ}"
    elif isinstance(value, date):
        text = f"{name};VALUE=DATE:{value:%Y%m%d}"
    else:
        text = f"{name}:{value if name == 'URL' else vText(value).to_ical().decode()}"
    folded: bytes = Contentline(text).to_ical()  # type: ignore[no-untyped-call]
    return folded + b"\r\n"


def _utc() -> Timezone:
    zone, rule = Timezone(), TimezoneStandard()
    zone.add("tzid", "Etc/UTC")
    rule.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 (a zone's rules are in local time)
    rule.add("tzoffsetfrom", timedelta(0))
    rule.add("tzoffsetto", timedelta(0))
    zone.add_component(rule)
    return zone
