"""Importing results into a league, whose missing rounds, fixtures and entries are made too."""

from uuid import UUID

from django.utils.translation import gettext as _

from conventions.refusals import Invalid, LimitReached
from leagues.entries.places import leave_other_lists, require_may_hold, review_places
from leagues.models import Entry, League
from leagues.season import limits
from leagues.season.audiences import Step, left_waiting, tell_of_step
from leagues.season.history import club_stamp, note
from leagues.season.locks import lock_club, lock_league, require_open, require_organiser
from leagues.season.notifying import tell_of_league
from leagues.season.publicity import review_publicity
from leagues.season.season import Season, get_league, stamp_of
from leagues.spreadsheets.importer import Importer
from leagues.spreadsheets.layouts import Layout
from leagues.spreadsheets.results.batches import Batch
from leagues.spreadsheets.results.people import People
from leagues.spreadsheets.results.placing import Placing
from leagues.spreadsheets.results.reading import Reading
from leagues.spreadsheets.sources import Source
from leagues.spreadsheets.tables import RESULTS, RESULTS_AT_TABLES
from players.models import Account


def layout_for(league: League) -> Layout:
    return RESULTS if league.get_format().is_two_sided else RESULTS_AT_TABLES


class ResultImporter(Importer):
    layout: Layout = RESULTS

    def __init__(self, account: Account, league_id: UUID, source: Source) -> None:
        league = get_league(league_id)
        require_organiser(account, league.club_id)
        self.layout = layout_for(league)
        super().__init__(account, source)
        self._league_id = league_id

    def read_rows(self) -> None:
        season = self._season = Season(get_league(self._league_id), at_desk=True)
        require_open(season)
        if season.league.get_fixture_kind().has_card:
            raise Invalid(_("This league's results are cards, which are typed and not imported."))
        people = self._people = People(season, self.plan, self.source)
        reading = Reading(season, self.plan, self.source, people)
        people.report()
        placing = self._placing = Placing(season, self.plan, self.source, reading, people.directory)
        people.check_places()
        if len(placing.results) > self.source.most_results:
            message = _("The file has more than %(most)s new results. Split it by rounds.")
            raise LimitReached(message, most=self.source.most_results)
        limits.require_room_for_members(season.league.club, len(people.new_members))
        if people.newcomers:
            limits.require_room_for_entries(season.league, len(season.entries))
        unpaired = [result for result in placing.results if not result.fixture]
        limits.require_room_for_round(max((result.round for result in unpaired), default=0))
        limits.require_room_for_fixtures(season.league, len(unpaired))

    def basis(self) -> object:
        league = get_league(self._league_id)
        return stamp_of(league), self._people.newcomers and club_stamp(league.club)

    def prepare(self) -> None:
        self._batch = Batch(self._season, self.account, self._placing.results)

    def lock(self) -> None:
        if self._people.new_members:
            lock_club(self._season.league.club_id)
        lock_league(self._league_id)

    def write(self) -> None:
        season, league, account = self._season, self._season.league, self.account
        self._people.add_members(account)
        # Another league of the stage may have taken one of them since the rows were checked.
        playing = [entry.player_ids for entry in self._people.newcomers if not entry.withdrawn]
        require_may_hold(season, playing)
        leave_other_lists(league, [pk for players in playing for pk in players])
        Entry.objects.bulk_create(self._people.newcomers)
        entered = [pk for entry in self._people.newcomers for pk in entry.player_ids]
        tell_of_step("entered", account, Step(league, entered))
        for entry in self._placing.leavers:
            Entry.objects.filter(pk=entry.pk).update(withdrawn=True)
            note(league, account, "withdrew", season.player_ids([entry.pk]), concerns=[entry])
        note(league, account, "results_imported", count=self.plan.changes)
        had_begun = league.rounds.exists()
        self._batch.store()  # late, since it ends by taking the ratings' lock
        review_places(league, account)
        if not had_begun and league.rounds.exists():
            waiting = left_waiting(Step(league)) - {account.player_id}
            tell_of_league(league, waiting, "left_waiting")
        review_publicity([p.pk for entry in self._people.newcomers for p in entry.players])
