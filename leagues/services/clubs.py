"""Clubs and their organisers."""

import zoneinfo
from collections.abc import Sequence
from uuid import UUID

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from conventions.refusals import Forbidden, Invalid, Required
from games.refusals import AccountNeeded
from leagues.refusals import LastOrganiser, SlugTaken
from leagues.services.desk import lock_club, note, require_organiser
from players.models import Account, Club, Player
from players.refusals import UnknownPlayer
from players.services.accounts import lock_accounts_of
from players.services.names import clean_name


@transaction.atomic
def create_club(
    account: Account, slug: str, name: str, organisers: Sequence[UUID], time_zone: str | None = None
) -> Club:
    _require_superuser(account)
    club = Club(
        slug=slug, name=clean_name(name), time_zone=_checked_zone(time_zone or settings.TIME_ZONE)
    )
    try:
        club.save(force_insert=True)
    except IntegrityError:
        raise SlugTaken from None
    note(club, account, "club_created")
    _appoint(club, account, organisers)
    return club


@transaction.atomic
def update_club(
    account: Account,
    club: Club,
    name: str,
    time_zone: str,
    organisers: Sequence[UUID] | None = None,
) -> None:
    require_organiser(account, club.pk)
    if organisers is not None:
        _require_superuser(account)
        _appoint(club, account, organisers)
    if (name, time_zone) != (club.name, club.time_zone):
        club.name, club.time_zone = clean_name(name), _checked_zone(time_zone)
        club.save()
        note(club, account, "club_changed")


def leave_every_club(player: Player) -> None:
    """For an account that is being deleted, and is locked."""
    for club in player.organised_clubs.order_by("pk"):
        lock_club(club.pk)
        if club.organisers.count() == 1:
            raise LastOrganiser(club=club.name)
    player.organised_clubs.clear()
    player.memberships.all().delete()


def _appoint(club: Club, account: Account, organisers: Sequence[UUID]) -> None:
    if not organisers:
        raise Required(_("A club needs at least one organiser."), attr="organisers")
    lock_accounts_of(organisers)
    lock_club(club.pk)
    players = Player.objects.filter(deleted=False).select_related("account").in_bulk(organisers)
    if players.keys() != set(organisers):
        raise UnknownPlayer(attr="organisers")
    for player in players.values():
        if not player.has_account:
            message = _("%(name)s has no account, and so could not log in.")
            raise AccountNeeded(message, attr="organisers", name=player.name)
    if set(club.organisers.values_list("pk", flat=True)) != players.keys():
        club.organisers.set(players.values())
        note(club, account, "organisers_set", players)


def _require_superuser(account: Account) -> None:
    if not account.is_superuser:
        raise Forbidden(_("Only a superuser can create a club or appoint its organisers."))


def _checked_zone(name: str) -> str:
    try:
        return zoneinfo.ZoneInfo(name).key
    except (ValueError, KeyError, OSError):
        raise Invalid(_("Expected a time zone such as Europe/Berlin."), attr="time_zone") from None
