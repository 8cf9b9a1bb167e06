"""What the desk's tabs ask of their subject, which is a league or a competition."""

from collections.abc import Sequence
from functools import cached_property

from leagues.competitions.state import CompetitionState
from leagues.display.terms import describe_plan
from leagues.entries.waiting_list import (
    SignUpStatus,
    entry_kind_of,
    signups_for,
    statuses_of,
    takes_signups,
)
from leagues.fixtures.rounds import in_the_way_of_undoing
from leagues.models import Competition, League
from leagues.season.next_steps import (
    NextStep,
    blocking_fixtures,
    current_round,
    has_more_rounds,
    next_step,
)
from leagues.season.season import Season
from players.queries.clubs import club_names


class Desk:
    """Like a Season, it is read inside one snapshot."""

    subject: League | Competition
    seasons: Sequence[Season]  # the leagues that its tabs show
    step: NextStep
    current: int  # the round that the room is playing, or 0
    next_round: int | None  # the one that can be paired now
    to_undo: Sequence[Season]  # the leagues that were paired last

    @property
    def last_round(self) -> int:
        return max((len(season.rounds) for season in self.seasons), default=0)

    @property
    def is_open(self) -> bool:
        return any(season.league.is_open for season in self.seasons)

    @property
    def can_undo(self) -> bool:
        return bool(self.to_undo) and not any(map(in_the_way_of_undoing, self.to_undo))

    @property
    def has_begun(self) -> bool:
        return any(s.holds_a_record(fixture) for s in self.seasons for fixture in s.fixtures)

    @property
    def has_unplayed(self) -> bool:
        return any(not fixture.is_settled for s in self.seasons for fixture in s.fixtures)

    @property
    def has_squads(self) -> bool:
        return entry_kind_of(self.subject).has_squads

    @property
    def waiting_cards(self) -> int:
        return sum(fixture.awaits_confirming for s in self.seasons for fixture in s.fixtures)

    def signups(self) -> list[tuple[str | None, SignUpStatus]]:
        """Returns those who have signed up and have no entry yet, by the club's names for them."""
        subject, names = self.subject, club_names(self.subject.club_id)
        found = statuses_of(subject, signups_for(subject)) if takes_signups(subject) else []
        return [(names.get(one.signup.player_id), one) for one in found if not one.entry]


class LeagueDesk(Desk):
    def __init__(self, league: League) -> None:
        season = Season(league, at_desk=True)
        self.subject, self.seasons = league, [season]
        self.step, self.current = next_step(season), current_round(season)
        self.to_undo = [season] if league.is_open and season.rounds else []
        can_pair = self.to_undo and has_more_rounds(season) and not blocking_fixtures(season)
        self.next_round = len(season.rounds) + 1 if can_pair else None


class CompetitionDesk(Desk):
    def __init__(self, competition: Competition) -> None:
        self.state = state = CompetitionState(competition, at_desk=True)
        self.subject, self.seasons = competition, state.in_view
        self.step, self.current = state.next_step(), state.current_round
        self.next_round, self.to_undo = state.next_round, state.to_undo(self.last_round)
        self.plan = describe_plan(competition.get_plan())

    @property
    def has_begun(self) -> bool:
        """Says whether anything has been played in the leagues that were made last."""
        latest = self.state.finals or self.state.seasons
        return any(s.holds_a_record(fixture) for s in latest for fixture in s.fixtures)

    def other_leagues(self) -> list[League]:
        return [season.league for season in self.state.seasons if season not in self.seasons]

    def shares_a_table(self) -> bool:
        fixtures = (fixture for season in self.state.running for fixture in season.fixtures)
        tables = [(f.round, f.table) for f in fixtures if not (f.is_bye or f.is_settled)]
        return len(tables) > len(set(tables))

    @cached_property
    def series(self) -> object:
        return None if self.state.competition.get_plan().advances else self.state.series_table()
