"""Making two players one: by an organiser's word, or by a claim code."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from conventions.rate_limits import RateLimit
from conventions.refusals import Invalid, NotFound
from games.services.merging import move_results
from leagues.models import ClaimCode, Entry, League
from leagues.queries.merges import obstacle, order_for_merge
from leagues.refusals import CannotMerge, WrongCode
from leagues.services.desk import lock_club, note, require_organiser
from players.models import Account, Club, Membership, Player, Token
from players.queries.clubs import get_member
from players.queries.players import get_player
from players.services.accounts import lock_accounts_of

CODE_LIFETIME = timedelta(days=14)
CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: none is mistaken for another
CODE_LENGTH = 16  # 80 bits
CLAIMS = RateLimit("claims", requests=20, seconds=3600)
_LOOKALIKES = str.maketrans("OILАВСЕНКМОРТХУ", "011ABCEHKM0PTXY")


@transaction.atomic
def merge_members(account: Account, club: Club, player_id: UUID, into: UUID) -> Membership:
    require_organiser(account, club.pk)
    _lock(club, [player_id, into])
    member = get_member(club, player_id)
    try:
        other = get_member(club, into)
    except NotFound as missing:
        raise Invalid("%(why)s", attr="into", why=missing.detail) from None
    if player_id == into:
        raise Invalid(_("Choose two different members."), attr="into")
    if member == other:  # they are merged already
        return member
    gone, kept = order_for_merge(member.player, other.player)
    _merge(gone, kept)
    note(
        club,
        account,
        "merged",
        [kept.pk],
        number=(member if gone == member.player else other).number,
    )
    return get_member(club, kept.pk)


@transaction.atomic
def issue_code(account: Account, club: Club, player_id: UUID) -> tuple[str, datetime]:
    """It replaces any earlier code. Only its hash is kept."""
    require_organiser(account, club.pk)
    lock_club(club.pk)
    member = get_member(club, player_id)
    if member.player.has_account:
        raise CannotMerge(_("%(name)s has an account already."), name=member.player.name)
    code = "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))
    stored = {"digest": Token.digest_of(code), "expires_at": timezone.now() + CODE_LIFETIME}
    claim = ClaimCode.objects.update_or_create(membership=member, defaults=stored)[0]
    note(club, account, "code_issued", [member.player_id])
    return "-".join(code[start : start + 4] for start in range(0, CODE_LENGTH, 4)), claim.expires_at


def claim(account: Account, code: str) -> Player:
    CLAIMS.spend(account.pk)
    typed = "".join(filter(str.isalnum, code.upper())).translate(_LOOKALIKES)
    valid = ClaimCode.objects.filter(digest=Token.digest_of(typed), expires_at__gt=timezone.now())
    with transaction.atomic():
        found = valid.select_related("membership__club").first()
        if found:
            member = found.membership
            _lock(member.club, [member.player_id, account.player_id])
        if not found or not valid.delete()[0]:
            raise WrongCode
        _merge(get_player(member.player_id), account.player)
        note(member.club, account, "claimed", [account.player_id], number=member.number)
    return get_player(account.player_id)


def _lock(club: Club, player_ids: Sequence[UUID]) -> None:
    lock_accounts_of(player_ids)
    lock_club(club.pk)
    theirs = Entry.objects.filter(Q(player__in=player_ids) | Q(partner__in=player_ids)).values(
        "league"
    )
    leagues = League.objects.filter(Q(club=club, status="open") | Q(pk__in=theirs))
    list(leagues.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _merge(gone: Player, kept: Player) -> None:
    if why := obstacle(gone, kept):
        raise CannotMerge("%(why)s", why=why)
    for column in ("player", "partner"):
        Entry.objects.filter(**{column: gone}).update(**{column: kept})
    ClaimCode.objects.filter(membership__player=gone).delete()
    for membership in gone.memberships.all():
        if own := kept.memberships.filter(club=membership.club_id).first():
            own.email = own.email or membership.email
            own.save()
            membership.delete()
        else:
            membership.player = kept
            membership.save()
    move_results(gone, kept)
