"""Who may be one person, and what merging them would do."""

from collections.abc import Iterator, Sequence
from itertools import islice

from django.utils.translation import gettext as _

from games.models import Match
from leagues.models import League, Side
from leagues.queries.seasons import entries_of
from players.lookalikes import Lookalikes
from players.models import Club, Membership, Player

# Not used here any more, but released.
ALIKE = 0.9
MOST_TO_COMPARE_LOOSELY = 400

MOST_SHOWN = 50
MOST_TO_CHECK = 200


def order_for_merge(player: Player, into: Player) -> tuple[Player, Player]:
    """The one that goes and the one that is kept. An account is always kept."""
    return (into, player) if player.has_account else (player, into)


def obstacle(gone: Player, kept: Player, club: Club | None = None) -> str | None:
    """It names no league of an unlisted club, unless that is the `club` that is asking."""

    def named(league: League) -> str:
        return league.name if league.club == club or not league.club.unlisted else _("another club")

    if gone.has_account:
        return _("Both have accounts, and two accounts cannot be merged.")
    if Match.objects.filter(seats__player=gone).filter(seats__player=kept).exists():
        return _("They once sat at one table, so they are two people.")
    theirs = entries_of(kept.pk)
    if pair := entries_of(gone.pk).filter(pk__in=theirs).first():
        return _("They are partners in %(league)s.") % {"league": named(pair.league)}
    own = {entry.league_id: entry for entry in theirs}
    for entry in entries_of(gone.pk).filter(league__in=own):
        if {*entry.players} - {gone} != {*own[entry.league_id].players} - {kept}:
            return _("They have different partners in %(league)s.") % {
                "league": named(entry.league)
            }
    sides = Side.objects.filter(entry__in=entries_of(gone.pk))
    shared = sides.filter(round__in=Side.objects.filter(entry__in=theirs).values("round"))
    if side := shared.select_related("round__league").order_by("round__number").first():
        facts = {"number": side.round.number, "league": named(side.round.league)}
        return _("Both are in round %(number)s of %(league)s.") % facts
    return None


def likely_duplicates(members: Sequence[Membership]) -> list[tuple[Membership, Membership]]:
    """Alike in any letter case, word order or alphabet, or but for a slip of the pen."""
    mergeable = (
        (first, second)
        for first, second in islice(_alike(members), MOST_TO_CHECK)
        if not obstacle(*order_for_merge(second.player, first.player))
    )
    return list(islice(mergeable, MOST_SHOWN))


def _alike(members: Sequence[Membership]) -> Iterator[tuple[Membership, Membership]]:
    lookalikes = Lookalikes((member.club_name, member) for member in members)
    found = set()
    for member in members:
        for other in lookalikes.of(member.club_name):
            first, second = sorted((member, other), key=lambda one: one.number)
            if first != second and (first, second) not in found:
                found.add((first, second))
                yield first, second
