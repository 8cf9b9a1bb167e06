"""Working out who plays whom in the next round. Nothing here writes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from conventions.refusals import Invalid
from leagues.formats import knockout, round_robin, swiss, tables
from leagues.formats.results import Meeting, NoPairing, Outcome
from leagues.formats.standings import standings
from leagues.queries.seasons import Season
from leagues.refusals import CannotPair, WrongRoundNumber
from leagues.services.fixtures import drawn


@dataclass(frozen=True)
class HandPick:
    entries: Sequence[UUID]
    outcome: Outcome | None = None


def pair_next(
    season: Season,
    excused: Sequence[UUID],
    absent: Sequence[UUID],
    by_hand: Sequence[HandPick] | None,
) -> list[Meeting]:
    number = len(season.rounds) + 1
    picked = [entry for pick in by_hand or () for entry in pick.entries]
    _check_named(season, {"excused": excused, "absent": absent, "fixtures": picked})
    if season.league.format in ("round_robin", "knockout") and (excused or absent):
        message = _("This format pairs everyone. Record a no-show as a forfeit, or postpone it.")
        raise Invalid(message, attr="excused" if excused else "absent")
    if by_hand is not None and not (picked or excused):
        raise Invalid(_("A round needs at least one fixture."), attr="fixtures")
    if by_hand and season.league.format == "knockout":
        winners = {fixture.winner for fixture in season.in_round(number - 1)}
        for entry in season.active:
            if entry not in picked and (number == 1 or entry in winners):
                message = _("%(name)s is still in the knockout, and needs a fixture or a bye.")
                raise Invalid(message, attr="fixtures", name=season.labels[entry])
    if by_hand is None:
        away = {*excused, *absent}
        meetings = _automatic(
            season, number, [entry for entry in season.active if entry not in away]
        )
    else:
        meetings = [
            _picked(season, number, position, pick) for position, pick in enumerate(by_hand)
        ]
    return meetings + [
        Meeting(round=number, position=position, entries=(entry,), outcome="excused")
        for position, entry in enumerate(excused, start=len(meetings))
    ]


def _automatic(season: Season, number: int, here: list[UUID]) -> list[Meeting]:
    league = season.league
    if league.format == "knockout" and season.rounds:
        last_round = season.in_round(number - 1)
        if knockout.is_decided(last_round):
            raise CannotPair(_("The knockout is over: there is no further round."))
        return [drawn(season, number, *slot) for slot in knockout.next_round(last_round).items()]
    if len(here) < 2:
        raise CannotPair(_("A round needs at least two entries."))
    rounds: list[Any]
    if league.format == "round_robin":
        if season.rounds:
            rounds = round_robin.into_rounds(
                round_robin.missing_pairs(here, league.legs, season.fixtures)
            )
        else:
            rounds = round_robin.schedule(here, league.legs)
        if not rounds:
            raise WrongRoundNumber(_("A round robin's rounds are all made with its first."))
    elif league.format == "knockout":
        rounds = [list(knockout.first_round(here).values())]
    elif league.format == "tables":
        rounds = [tables.seat(here, league.table_size, season.fixtures, Random(number))]
    else:
        rounds = [_swiss(season, set(here))]
    return [
        drawn(season, round_number, position, entries)
        for round_number, groups in enumerate(rounds, start=number)
        for position, entries in enumerate(groups)
    ]


def _swiss(season: Season, here: set[UUID]) -> list[tuple[UUID, ...]]:
    as_if = [
        replace(f, outcome="played", totals=(0, 0), places=(1, 1))
        if f.outcome == "postponed"
        else f
        for f in season.fixtures
    ]
    table = standings(season.scheme, list(season.entries), as_if)
    points = {row.entry: row.record.points for row in table if row.entry in here}
    try:
        return swiss.pair(list(points), points, season.fixtures)
    except NoPairing:
        raise CannotPair from None


def _picked(season: Season, number: int, position: int, pick: HandPick) -> Meeting:
    league, attr = season.league, f"fixtures.{position}"
    if bool(pick.outcome) != (len(pick.entries) == 1):
        raise Invalid(_("One entry alone has a bye or is excused; two or more play."), attr=attr)
    if len(pick.entries) > league.entries_a_table:
        raise Invalid(
            _("A table here has at most %(most)s entries."), attr=attr, most=league.entries_a_table
        )
    if league.format == "knockout":
        winners = {fixture.winner for fixture in season.in_round(number - 1)}
        if pick.outcome == "excused" or (season.rounds and not winners.issuperset(pick.entries)):
            raise Invalid(
                _("A knockout round is for the last round's winners, and excuses nobody."),
                attr=attr,
            )
    return Meeting(
        round=number,
        position=position,
        entries=tuple(pick.entries),
        outcome=pick.outcome or "pending",
    )


def _check_named(season: Season, lists: dict[str, Sequence[UUID]]) -> None:
    active, named = (
        set(season.active),
        Counter(entry for entries in lists.values() for entry in entries),
    )
    for attr, entries in lists.items():
        for entry in entries:
            if entry not in active:
                raise Invalid(_("This is no entry of this league, or it has withdrawn."), attr=attr)
            if named[entry] > 1:
                raise Invalid(_("%(name)s is named twice."), attr=attr, name=season.labels[entry])
