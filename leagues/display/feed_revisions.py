"""Publishing a league's calendar feed, and numbering the revisions of its events.

A calendar takes a changed event only if its SEQUENCE has risen. A fixture can change in many ways,
so none of them has to record it: each event is compared here with what was last published.
"""

from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from django.db.models import Count, F, Max, Sum
from django.utils import timezone

from conventions.bulk import NewRows
from conventions.snapshots import snapshot
from leagues.display.feeds import Revision, event_digests, feed_of, is_in_feed
from leagues.models import Change, EventRevision, Fixture
from leagues.season.locks import locked
from leagues.season.season import Season, get_league


def publish_feed(league_id: UUID, entry: UUID | None, page: str) -> bytes:
    """Returns the feed. It takes the league's lock only if an event has changed."""
    with snapshot():
        season, stamp = Season(get_league(league_id)), _stamp(league_id)
        stored, revised = _revisions(season)
        feed = feed_of(season, stored | revised, entry, page)
    if not revised:
        return feed
    rows = _rows(stored | revised)
    with locked(league_id) as season:
        if is_outdated := stamp != _stamp(league_id):
            stored, revised = _revisions(season)
            rows = _rows(stored | revised)
        EventRevision.objects.filter(fixture__round__league=league_id).delete()
        rows.insert()
    return feed_of(season, stored | revised, entry, page) if is_outdated else feed


def _stamp(league_id: UUID) -> object:
    """Changes when a fixture comes or goes, or when somebody else publishes a revision."""
    published = EventRevision.objects.filter(fixture__round__league=league_id)
    return (
        Change.objects.filter(league=league_id).aggregate(Max("pk")),
        Fixture.objects.filter(round__league=league_id).count(),
        published.aggregate(Count("pk"), Sum("sequence")),
    )


def _rows(revisions: Mapping[UUID, Revision]) -> NewRows:
    fields = ["fixture_id", *Revision._fields]
    return NewRows(EventRevision, fields, ((pk, *one) for pk, one in revisions.items()))


def revise_every_event() -> None:
    """After a restore, calendars may hold revisions that were published since the backup.

    Their numbers are lost, so every event skips one for each minute that has passed, and some more.
    """
    published = EventRevision.objects.exclude(digest="")  # a migration makes the blank ones
    if latest := published.aggregate(at=Max("revised_at"))["at"]:
        now = timezone.now()
        skipped = max(0, (now - latest) // timedelta(minutes=1)) + 100
        published.update(sequence=F("sequence") + skipped, revised_at=now)


def _revisions(season: Season) -> tuple[dict[UUID, Revision], dict[UUID, Revision]]:
    """Returns the stored revisions, and new ones for the events that differ, both by fixture."""
    published = EventRevision.objects.filter(fixture__round__league=season.league)
    stored = {pk: Revision(*row) for pk, *row in published.values_list("pk", *Revision._fields)}
    digests, now, revised = event_digests(season), timezone.now(), {}
    for fixture in season.fixtures:
        last, digest = stored.get(fixture.id), digests[fixture.id]
        if last.digest != digest if last else is_in_feed(fixture):
            revised[fixture.id] = Revision(digest, last.sequence + 1 if last else 0, now)
    return stored, revised
