"""Working out who plays whom in the next round. Nothing here writes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from conventions.refusals import Invalid
from leagues.formats.base import AllRoundsMade, BadPick, NoRound, Progress
from leagues.formats.results import Meeting, Outcome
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
    system, progress = season.league.system, season.progress()
    if (excused or absent) and not system.takes_absences:
        message = _("This format pairs everyone. Record a no-show as a forfeit, or postpone it.")
        raise Invalid(message, attr="excused" if excused else "absent")
    if by_hand is not None and not (picked or excused):
        raise Invalid(_("A round needs at least one fixture."), attr="fixtures")
    if by_hand is None:
        away = {*excused, *absent}
        meetings = _automatic(season, [entry for entry in season.active if entry not in away])
    else:
        with _bad_pick_as_refusal(season, "fixtures"):
            system.check_by_hand(progress, picked)
        meetings = [
            _picked(season, progress, position, pick) for position, pick in enumerate(by_hand)
        ]
    return meetings + [
        Meeting(round=number, position=position, entries=(entry,), outcome="excused")
        for position, entry in enumerate(excused, start=len(meetings))
    ]


def _automatic(season: Season, here: list[UUID]) -> list[Meeting]:
    try:
        rounds = season.league.system.pair(season.progress(), here)
    except NoRound as refusal:
        kind = WrongRoundNumber if isinstance(refusal, AllRoundsMade) else CannotPair
        raise kind(*map(_, refusal.args)) from None
    return [
        drawn(season, number, position, entries)
        for number, tables in enumerate(rounds, start=len(season.rounds) + 1)
        for position, entries in tables.items()
    ]


@contextmanager
def _bad_pick_as_refusal(season: Season, attr: str) -> Iterator[None]:
    try:
        yield
    except BadPick as bad:
        raise Invalid(_(bad.text), attr=attr, name=season.labels.get(bad.entry)) from None


def _picked(season: Season, progress: Progress, position: int, pick: HandPick) -> Meeting:
    league, attr = season.league, f"fixtures.{position}"
    if bool(pick.outcome) != (len(pick.entries) == 1):
        raise Invalid(_("One entry alone has a bye or is excused; two or more play."), attr=attr)
    if len(pick.entries) > league.entries_a_table:
        raise Invalid(
            _("A table here has at most %(most)s entries."), attr=attr, most=league.entries_a_table
        )
    if 1 < len(pick.entries) < (fewest := league.system.fewest_a_table()):
        raise Invalid(_("A table here needs %(fewest)s entries."), attr=attr, fewest=fewest)
    table = Meeting(
        round=progress.rounds + 1,
        position=position,
        entries=tuple(pick.entries),
        outcome=pick.outcome or "pending",
    )
    with _bad_pick_as_refusal(season, attr):
        league.system.check_table(progress, table)
    return table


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
