"""A club's members."""

from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from conventions.refusals import Forbidden, Invalid, Required
from leagues.refusals import AlreadyEntered, NumberTaken
from leagues.services.desk import lock_club, note, require_organiser
from players.models import Account, Club, Membership, Player
from players.queries.clubs import get_member
from players.refusals import UnknownPlayer
from players.services.names import clean_name, rename

MAX_NUMBER = 999_999_999


@transaction.atomic
def add_member(
    account: Account,
    club: Club,
    *,
    name: str | None = None,
    player: UUID | None = None,
    number: int | None = None,
    email: str | None = None,
) -> Membership:
    require_organiser(account, club.pk)
    lock_club(club.pk)
    if player and name:
        raise Invalid(_("Give either `name` or `player`."), attr="name")
    member = Membership(club=club, email=email or "")
    member.player = _existing(account, club, player) if player else _newcomer(name)
    if number is None:
        number = club.memberships.aggregate(last=Max("number", default=0))["last"] + 1
    _renumber(member, number)
    member.save()
    note(club, account, "member_added", [member.player_id])
    return member


@transaction.atomic
def update_member(
    account: Account,
    club: Club,
    player_id: UUID,
    *,
    name: str | None = None,
    number: int | None = None,
    email: str | None = None,
) -> Membership:
    """None leaves a value as it is; an empty `email` removes the address."""
    require_organiser(account, club.pk)
    lock_club(club.pk)
    member = get_member(club, player_id)
    before = (member.player.name, member.number, member.email)
    if name is not None and name != member.player.name:
        if member.player.has_account:
            raise Invalid(_("A member with an account chooses their own name."), attr="name")
        rename(member.player, name)
    if number is not None:
        _renumber(member, number)
    member.email = member.email if email is None else email
    if before != (member.player.name, member.number, member.email):
        member.save()
        note(club, account, "member_changed", [player_id])
    return member


@transaction.atomic
def remove_member(account: Account, club: Club, player_id: UUID) -> None:
    """Their results and their entries stay."""
    if account.player_id != player_id:
        require_organiser(account, club.pk)
    lock_club(club.pk)
    get_member(club, player_id).delete()
    note(club, account, "member_removed", [player_id])


def _existing(account: Account, club: Club, player_id: UUID) -> Player:
    if player_id != account.player_id and not account.is_superuser:
        raise Forbidden(_("An organiser can add only their own player. Add others by name."))
    player = Player.objects.filter(pk=player_id, deleted=False).first()
    if player is None:
        raise UnknownPlayer(attr="player")
    if club.memberships.filter(player=player).exists():
        raise AlreadyEntered(_("%(name)s is already a member."), name=player.name)
    return player


def _newcomer(name: str | None) -> Player:
    if name is None:
        raise Required(_("Give either `name` or `player`."), attr="name")
    player = Player()
    player.set_name(clean_name(name))
    player.save()
    return player


def _renumber(member: Membership, number: int) -> None:
    if member.club.memberships.filter(number=number).exclude(player=member.player).exists():
        raise NumberTaken(number=number)
    member.number = number
