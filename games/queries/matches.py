"""Finding matches, and reading their events and finished deals."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from conventions.refusals import NotFound
from games.engine.scoring import Score
from games.engine.tiles import written
from games.models import Match, Seat, Status
from games.record import MatchRecord
from players.models import Player
from players.queries.players import current_id

NEWEST_FIRST = ["-created_at", "-id"]


def with_seats(matches: QuerySet[Match], path: str = "seats") -> QuerySet[Match]:
    return matches.prefetch_related(Prefetch(path, Seat.objects.select_related("player")))


def listed_for(viewer: Player | None) -> Q:
    """An unlisted match is listed only for its own people."""
    if viewer is None:
        return Q(unlisted=False)
    seated = Exists(Seat.objects.filter(match=OuterRef("pk"), player=viewer))
    return Q(unlisted=False) | Q(created_by=viewer) | Q(seated)


def find_matches(
    viewer: Player | None,
    *,
    player: UUID | None = None,
    status: str | None = None,
    kind: str | None = None,
    open: bool | None = None,
) -> QuerySet[Match]:
    matches = Match.objects.filter(listed_for(viewer))
    if player:
        matches = matches.filter(seats__player=current_id(player))
    if status:
        matches = matches.filter(status=status)
    if kind:
        matches = matches.filter(kind=kind)
    if open is not None:
        free_seat = Exists(Seat.objects.filter(match=OuterRef("pk"), player=None, joined=False))
        joinable = Q(free_seat, status=Status.WAITING)
        matches = matches.filter(joinable if open else ~joinable)
    return with_seats(matches)


@dataclass(frozen=True)
class RevealedDeal:
    number: int
    ending: str | None
    score: Score
    hands: list[list[str]] | None
    wall: list[str] | None
    salt: str | None
    commitment: str | None
    moves: list[str] | None


def reveal_deal(record: MatchRecord, number: int) -> RevealedDeal:
    """The only way to a wall: the deal must be scored, or cut short by the end of its match."""
    deal = next((deal for deal in record.deals if deal.number == number), None)
    if deal is None or not (deal.is_scored or record.match.is_over):
        raise NotFound(_("This match has no finished deal with that number."))
    score, hands = deal.score, deal.hands
    if not deal.is_scored:
        score = Score(record.position.pips, winners=(), points=0)
        hands = [written(hand) for hand in record.position.hands]
    return RevealedDeal(
        number=number,
        ending=deal.ending or None,
        score=score,
        hands=hands,
        wall=deal.wall.split() or None,
        salt=deal.salt or None,
        commitment=deal.commitment,
        moves=deal.moves.splitlines() if deal.wall else None,
    )
