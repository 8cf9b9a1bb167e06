"""Who has signed up for a league or a competition, and who is in."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from leagues.models import Competition, Entry, League, SignUp
from leagues.season.season import Season
from players.models import Membership

if TYPE_CHECKING:
    from leagues.entries.kinds import EntryKind

MOST_OFFERED = 50

Subject = League | Competition
Status = Literal["entered", "waiting"]


class SignUpStatus(NamedTuple):
    signup: SignUp
    status: Status
    entry: UUID | None  # a competition has none until it is filled
    position: int | None = None  # among those who wait for a place
    withdrawn: bool = False


def takes_signups(subject: Subject) -> bool:
    if subject.signup == "closed":
        return False
    if isinstance(subject, League):
        return subject.is_open and not subject.rounds.exists()
    return not subject.leagues.exists()


def signups_for(subject: Subject) -> QuerySet[SignUp]:
    return subject.signups.select_related("player", "partner").order_by("pk")


def queue_of(subject: Subject) -> list[list[UUID]]:
    """Each is an entry's players. A pair joins the queue when the second has named the first."""
    named: dict[UUID, UUID | None] = {}
    queue = []
    for signup in signups_for(subject):
        named[signup.player_id] = signup.partner_id
        if signup.partner_id is None:
            queue.append([signup.player_id])
        elif named.get(signup.partner_id) == signup.player_id:
            queue.append([signup.partner_id, signup.player_id])
    return [players for players in queue if len(players) == entry_kind_of(subject).size]


def entered_in(subject: Subject) -> dict[UUID, UUID | None]:
    """By player: their entry."""
    leagues = (
        [subject] if isinstance(subject, League) else list(subject.leagues.order_by("-position"))
    )
    if not leagues and isinstance(subject, Competition):
        return {pk: None for players in queue_of(subject)[: subject.capacity] for pk in players}
    entries = (entry for league in leagues for entry in Season(league).entries.values())
    active_last = sorted(entries, key=lambda entry: not entry.withdrawn)
    return {player.pk: entry.pk for entry in active_last for player in entry.players}


def statuses_of(subject: Subject, signups: Iterable[SignUp]) -> list[SignUpStatus]:
    entered = entered_in(subject)
    waiting = (players for players in queue_of(subject) if entered.keys().isdisjoint(players))
    positions = {pk: at for at, players in enumerate(waiting, start=1) for pk in players}
    withdrawn = _withdrawn_from(subject)
    return [
        SignUpStatus(
            s,
            "entered" if s.player_id in entered else "waiting",
            entered.get(s.player_id),
            positions.get(s.player_id),
            entered.get(s.player_id) in withdrawn,
        )
        for s in signups
    ]


def status_of(subject: Subject, player_id: UUID) -> SignUpStatus | None:
    """Also for somebody whom an organiser has entered."""
    if own := signups_for(subject).filter(player=player_id).first():
        return statuses_of(subject, [own])[0]
    if not (entry := entered_in(subject).get(player_id)):
        return None
    signup = SignUp(player_id=player_id, created_at=subject.created_at)
    return SignUpStatus(signup, "entered", entry, withdrawn=entry in _withdrawn_from(subject))


def _withdrawn_from(subject: Subject) -> set[UUID]:
    where = "league" if isinstance(subject, League) else "league__competition"
    entries = Entry.objects.filter(Q((where, subject)), withdrawn=True)
    return set(entries.values_list("pk", flat=True))


def free_places(subject: Subject) -> int | None:
    """None if there is no limit."""
    if subject.capacity is None:
        return None
    taken = (
        subject.entries.filter(withdrawn=False).count()
        if isinstance(subject, League)
        else len(queue_of(subject))
    )
    return max(0, subject.capacity - taken)


def open_to(player_id: UUID) -> Iterator[Subject]:
    """What takes sign-ups now in the player's clubs."""
    clubs = Membership.objects.filter(player=player_id).values("club")
    offered = Q(club__in=clubs) & ~Q(signup="closed")
    competitions = Competition.objects.filter(offered, leagues=None)
    for found in (competitions, League.objects.filter(offered, status="open", rounds=None)):
        yield from found.order_by("-created_at")[:MOST_OFFERED]


def entry_kind_of(subject: Subject) -> "EntryKind":
    league = subject if isinstance(subject, League) else League(**subject.settings)
    return league.get_entry_kind()
