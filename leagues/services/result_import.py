"""Reading a file of two-sided results into a league, whose missing entries are made too."""

from collections import Counter
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from conventions.bulk import insert_objects
from games.engine.sheet import final_totals
from games.refusals import ImpossibleScore
from games.services.sheets import impossible_as_refusal
from leagues.models import Entry
from leagues.queries.directory import Directory
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season, get_league, stamp_of
from leagues.services import limits
from leagues.services.desk import lock_league, note, require_open, require_organiser
from leagues.services.imports import Importer, Plan, Planned
from leagues.services.result_batches import Batch, Result
from leagues.spreadsheets import cells
from leagues.spreadsheets.sources import BadFile, Remark, Source
from leagues.spreadsheets.tables import RESULTS, Table
from players.models import Account


def import_results(
    account: Account,
    league_id: UUID,
    source: Source,
    *,
    dry_run: bool = False,
    table: Table | None = None,
) -> Plan:
    return ResultImporter(account, league_id, source, table).run(dry_run)


class ResultImporter(Importer):
    layout = RESULTS

    def __init__(
        self, account: Account, league_id: UUID, source: Source, table: Table | None = None
    ) -> None:
        require_organiser(account, get_league(league_id).club_id)
        super().__init__(account, source, table)
        self._league_id = league_id

    def read_rows(self) -> None:
        season = self._season = Season(get_league(self._league_id), at_desk=True)
        require_open(season)
        if not season.league.system.is_two_sided:
            raise BadFile(
                _("Only two-sided results can be imported, and this league plays at tables.")
            )
        reader = self._reader = _Reader(season, self.plan, self.source)
        for line, row in self.plan.table.rows:
            with self.plan.checking(line):
                reader.read(line, row)
        if reader.newcomers:
            limits.require_room_for_entries(season.league, len(season.entries))
        unpaired = [result for result in reader.results if not result.fixture]
        limits.require_room_for_round(max((result.round for result in unpaired), default=0))
        limits.require_room_for_fixtures(season.league, len(unpaired))

    def basis(self) -> object:
        league = get_league(self._league_id)
        newcomers = [entry.player_id for entry in self._reader.newcomers]
        return stamp_of(league), league.club.memberships.filter(player__in=newcomers).count()

    def prepare(self) -> None:
        self._batch = Batch(self._season, self.account, self._reader.results)

    def lock(self) -> None:
        lock_league(self._league_id)

    def write(self) -> None:
        insert_objects(self._reader.newcomers)
        self._batch.store()
        note(self._season.league, self.account, "results_imported", count=self.plan.changes)


class _Reader:
    def __init__(self, season: Season, plan: Plan, source: Source) -> None:
        self._season, self._plan, self._directory = season, plan, Directory(season)
        self._rules, self._zone = season.league.full_rules, season.league.club.zone
        self._today = timezone.localdate(timezone=self._zone)
        rows = [row for _line, row in plan.table.rows]
        self._dates = source.dates or cells.date_order(row["date"] for row in rows)
        self._rounds = {
            *range(len(season.rounds) + 1),
            *(cells.as_number(row["round"]) for row in rows),
        }
        self._paired = {(f.round, entry): f for f in season.fixtures for entry in f.entries}
        self._met = Counter(frozenset(fixture.entries) for fixture in season.fixtures)
        self._lines: dict[tuple[int, UUID], int] = {}
        self.results: list[Result] = []
        self.newcomers: list[Entry] = []

    def read(self, line: int, row: dict[str, str]) -> None:
        number = cells.read_number(row["round"], "round")
        if number - 1 not in self._rounds:
            raise ValueError(
                _("Rounds are numbered from 1 with no gap, so there is no round %(number)s.")
                % {"number": number}
            )
        entries = [self._entry(line, number, row[side]) for side in ("first", "second")]
        totals = {
            e.pk: cells.read_number(row[c], c)
            for e, c in zip(entries, ("first_total", "second_total"), strict=True)
        }
        day = cells.read_date(row["date"], self._dates) if row["date"] else None
        if day and day > self._today:
            raise ValueError(_("A match cannot have been played in the future."))
        text = _("Round %(round)s: %(first)s – %(second)s") % {
            "round": number,
            "first": self._directory.name_of(entries[0]),
            "second": self._directory.name_of(entries[1]),
        }
        text = f"{text}, {' : '.join(map(str, totals.values()))} {day or ''}".strip()
        fixture = self._fixture(number, totals)
        if (
            fixture
            and fixture.outcome == "played"
            and dict(zip(fixture.entries, fixture.totals, strict=True)) == totals
        ):
            self._plan.rows.append(Planned(line, "unchanged", text))
            if (
                day
                and fixture.played_at
                and day != (kept := fixture.played_at.astimezone(self._zone).date())
            ):
                self._plan.table.notes.append(
                    Remark(line, _("Its date stays %(date)s.") % {"date": kept})
                )
            return
        if fixture and (fixture.is_settled or fixture.match):
            raise ValueError(
                _(
                    "This fixture has another result, or is being played. "
                    "Correct it among its round's results."
                )
            )
        league = self._season.league
        if fixture is None and (most := league.system.most_meetings(league.legs)):
            self._met[frozenset(totals)] += 1
            if self._met[frozenset(totals)] > most:
                raise ValueError(_("These two already meet in another round."))
        stopped = cells.read_yes(row["stopped"], "stopped")
        self._check_score(list(totals.values()), stopped)
        ordered = {entry: totals[entry] for entry in (fixture.entries if fixture else totals)}
        self.results.append(Result(number, ordered, stopped, day, fixture))
        self._plan.rows.append(Planned(line, "new", text))

    def _entry(self, line: int, number: int, text: str) -> Entry:
        entry, entries = self._directory.find(text), self._season.entries
        name = self._directory.name_of(entry)
        if (number, entry.pk) in self._lines:
            message = _("%(name)s plays twice in this round: see line %(line)s.")
            raise ValueError(message % {"name": name, "line": self._lines[number, entry.pk]})
        self._lines[number, entry.pk] = line
        if entry.pk not in entries:
            entry.seed, entries[entry.pk] = len(entries) + 1, entry
            self.newcomers.append(entry)
            self._plan.table.notes.append(
                Remark(
                    line,
                    _("%(name)s gets an entry in the league with this import.") % {"name": name},
                )
            )
        return entry

    def _fixture(self, number: int, totals: dict[UUID, int]) -> FixtureState | None:
        first, second = (self._paired.get((number, entry)) for entry in totals)
        if first is not second or (first is None and self._season.league.system.winners_advance):
            raise ValueError(
                _("These two are not paired in round %(number)s.") % {"number": number}
            )
        return first

    def _check_score(self, totals: list[int], stopped: bool) -> None:
        with impossible_as_refusal("totals"):
            final_totals(self._rules, self._season.league.seats_a_table, totals, stopped)
        if self._season.league.system.needs_winner and totals[0] == totals[1]:
            raise ImpossibleScore(ImpossibleScore.reasons["level_in_knockout"])
