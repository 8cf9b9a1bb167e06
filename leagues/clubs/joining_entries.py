"""Making one person's two entries one. It needs the locks of their leagues and matches."""

from collections.abc import Sequence

from django.db.models import F, Max
from django.utils.translation import gettext as _

from games.services.managed import void_managed
from leagues.clubs.double_entries import DoubleEntry, KeptFixture
from leagues.fixtures.pairing import pair_next
from leagues.fixtures.writing import add_fixtures
from leagues.models import Competition, Entry, Fixture, MergedEntry, Round, Side
from leagues.models.entries import renumber_seeds
from leagues.season.history import note_entries
from leagues.season.limits import require_room_for_round
from leagues.season.notifying import fixtures_changed
from leagues.season.season import Season
from leagues.season.times import moment_on, time_of
from notices.services.gathering import one_step
from players.models import Account


@one_step()
def join_entries(double: DoubleEntry, account: Account) -> None:
    goes, stays, league = double.goes, double.stays, double.goes.league
    season, dropped, standing = Season(league), double.dropped, double.standing
    if double.is_drawn_afresh(season):
        _draw_afresh(season, double, account)
        return
    for fixture in dropped:
        if fixture.match:
            void_managed(fixture.match, account, _("Two entries were merged."))
    Fixture.objects.filter(pk__in=[fixture.id for fixture in dropped]).delete()
    moved = [one for one in standing if one.round != one.fixture.round]
    # Each side leaves its round before any takes another, since an entry has one fixture a round.
    sides = list(Side.objects.filter(fixture__in=[one.fixture.id for one in moved]))
    Side.objects.filter(pk__in=[side.pk for side in sides]).delete()
    Side.objects.filter(entry=goes).update(entry=stays)
    for one in moved:
        round = _move(season, one)
        for side in (side for side in sides if side.fixture_id == one.fixture.id):
            side.round, side.entry_id = (
                round,
                stays.pk if side.entry_id == goes.pk else side.entry_id,
            )
    Side.objects.bulk_create(sides)
    _join_rows(double)
    if not stays.withdrawn:
        _undo_withdrawal(stays, standing)
    if dropped:
        _drop_empty_last_rounds(season)
        season.forget()
        changed = [season.fixture(one.fixture.id) for one in moved]
        fixtures_changed(season, [(fixture.id, fixture) for fixture in changed], "moved")
        note_entries(season, account, "entries_merged", [stays.pk], dropped=len(dropped))


def _draw_afresh(season: Season, double: DoubleEntry, account: Account) -> None:
    """The new rounds have the dates of the old ones."""
    had, dates = len(season.fixtures), {r.number: r.date for r in season.rounds if r.date}
    Fixture.objects.filter(round__league=season.league).delete()
    season.league.rounds.all().delete()
    _join_rows(double)
    season.forget()
    meetings = pair_next(season, (), (), None)
    add_fixtures(season, meetings, dates=dates)
    note_entries(season, account, "entries_merged", [double.stays.pk], dropped=had - len(meetings))


def _move(season: Season, one: KeptFixture) -> Round:
    """A fixture that is still to be played takes its time of day with it to its new round."""
    league, fixture, calendar = season.league, one.fixture, season.league.get_calendar()
    if one.round > len(season.rounds):
        require_room_for_round(one.round)
        day = calendar.dates(one.round).get(one.round) if calendar else None
        season.rounds.append(Round.objects.create(league=league, number=one.round, date=day))
    round, starts_at = season.round(one.round), fixture.starts_at
    if not (fixture.is_settled or fixture.match or fixture.card) and (
        at := time_of(season, fixture)
    ):
        starts_at = moment_on(season, round.date, at)
    if one.twin and one.twin.round == one.round:
        position = one.twin.position
    else:
        position = round.fixtures.aggregate(last=Max("position", default=-1))["last"] + 1
    # As a catch-up, a result in a later round does not make the desk move on to that round.
    Fixture.objects.filter(pk=fixture.id).update(
        round=round, position=position, starts_at=starts_at, is_catch_up=True
    )
    return round


def _join_rows(double: DoubleEntry) -> None:
    goes, stays, league = double.goes, double.stays, double.goes.league
    old, new = str(goes.pk), str(stays.pk)
    stays.seed, stays.withdrawn = min(stays.seed, goes.seed), stays.withdrawn and goes.withdrawn
    stays.freed_seats = {**goes.freed_seats, **stays.freed_seats} if stays.withdrawn else {}
    stays.moved = stays.moved or goes.moved
    goes.adjustments.update(entry=stays)
    if league.competition and old in league.competition.order:
        order = dict.fromkeys(new if pk == old else pk for pk in league.competition.order)
        Competition.objects.filter(pk=league.competition.pk).update(order=list(order))
    MergedEntry.objects.filter(into=goes).update(into=stays)
    MergedEntry.objects.create(id=goes.pk, into=stays)
    Entry.objects.filter(pk=goes.pk).delete()
    stays.save(update_fields=["seed", "withdrawn", "freed_seats", "moved"])
    renumber_seeds(list(Entry.objects.filter(league=league).order_by("seed")))


def _undo_withdrawal(entry: Entry, standing: Sequence[KeptFixture]) -> None:
    """One of the two had withdrawn and the other had not, so the person owes no forfeit."""
    forfeits = [one.fixture.id for one in standing if one.fixture.but_for_withdrawal]
    own = Side.objects.filter(fixture__in=forfeits, entry=entry, absent=True)
    freed = list(own.values_list("fixture", flat=True))
    own.update(absent=False)
    Fixture.objects.filter(pk__in=freed).exclude(sides__absent=True).update(
        outcome=F("but_for_withdrawal"), but_for_withdrawal="", edits=F("edits") + 1
    )


def _drop_empty_last_rounds(season: Season) -> None:
    rounds = Round.objects.filter(league=season.league)
    last = rounds.filter(fixtures__isnull=False).aggregate(last=Max("number", default=0))["last"]
    rounds.filter(number__gt=last).delete()
