"""The one thing that a league needs next."""

from typing import Literal, NamedTuple

from leagues.formats.knockout import is_decided
from leagues.formats.round_robin import missing_pairs
from leagues.models import League
from leagues.queries.seasons import Season
from players.models import Club


class NextStep(NamedTuple):
    action: Literal["entries", "pair", "results", "close", "copy"]
    round: int = 0


def next_step(season: Season) -> NextStep:
    if not season.league.is_open:
        return NextStep("copy")
    if not season.rounds:
        return NextStep("pair", 1) if len(season.active) > 1 else NextStep("entries")
    is_last = not has_more_rounds(season)
    waits_for_postponed = is_last or season.league.format == "knockout"
    for outcome in ("pending", "postponed") if waits_for_postponed else ("pending",):
        for fixture in season.fixtures:
            if fixture.outcome == outcome:
                return NextStep("results", fixture.round)
    return NextStep("close") if is_last else NextStep("pair", len(season.rounds) + 1)


def has_more_rounds(season: Season) -> bool:
    if not season.rounds:
        return True
    if season.league.format == "knockout":
        last_round = season.in_round(len(season.rounds))
        is_open = not all(fixture.is_settled for fixture in last_round)
        return any(f.position for f in last_round) if is_open else not is_decided(last_round)
    if season.league.format == "round_robin":
        return bool(missing_pairs(season.active, season.league.legs, season.fixtures))
    return True


def open_leagues(club: Club) -> list[tuple[League, NextStep]]:
    leagues = club.leagues.filter(status="open").order_by("-created_at")
    return [(league, next_step(Season(league))) for league in leagues]


def current_round(season: Season) -> int:
    """The first that is being played, or else the last; 0 before any."""
    pending = (fixture.round for fixture in season.fixtures if fixture.outcome == "pending")
    return next(pending, len(season.rounds))
