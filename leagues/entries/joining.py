"""Becoming a member of a club by signing up for one of its leagues."""

from django.db.models import Max

from leagues.season.history import note
from leagues.season.limits import require_room_for_members
from players.models import Account, Club, Membership


def join_club(account: Account, club: Club) -> None:
    """By signing up for something that is open to anyone. It needs the club's lock."""
    if club.memberships.filter(player=account.player_id).exists():
        return
    require_room_for_members(club, 1)
    member = Membership(club=club, player=account.player, number=next_number(club))
    if former := club.former_members.filter(player=account.player_id).first():
        member.club_name, member.email = former.club_name, former.email
        if former.number is not None and not club.memberships.filter(number=former.number):
            member.number = former.number
        former.delete()
    member.save()
    note(club, account, "member_returned" if former else "member_added", [member.player_id])


def next_number(club: Club) -> int:
    return int(club.memberships.aggregate(last=Max("number", default=0))["last"]) + 1
