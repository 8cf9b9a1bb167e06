from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from conventions.refusals import NotFound
from players.models import Club, Membership
from players.queries.players import current_id


def get_club(slug: str) -> Club:
    try:
        return Club.objects.get(pk=slug)
    except Club.DoesNotExist:
        raise NotFound(_("There is no club with this short name.")) from None


def members_of(club: Club) -> QuerySet[Membership]:
    return club.memberships.select_related("player__account").order_by("number")


def get_member(club: Club, player_id: UUID) -> Membership:
    try:
        return members_of(club).get(player=current_id(player_id))
    except Membership.DoesNotExist:
        raise NotFound(_("This club has no such member.")) from None


def clubs_of(player_id: UUID) -> QuerySet[Club]:
    """Those that the player belongs to or organises."""
    belongs = Q(pk__in=Membership.objects.filter(player=player_id).values("club"))
    return Club.objects.filter(belongs | Q(pk__in=Club.objects.filter(organisers=player_id)))
