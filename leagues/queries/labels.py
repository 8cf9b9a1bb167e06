"""What an entry is called: in public, and at its club's desk."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Self
from uuid import UUID

from leagues.models import Entry
from players.models import Membership, Player
from players.names import search_form
from players.queries.clubs import club_names


class Label(str):
    """Text that knows whom it names, so that a page can link each of them."""

    people: Sequence[tuple[UUID, str]]
    desk: str | None  # the club, if it is for that club's organisers

    def __new__(cls, people: Sequence[tuple[UUID, str]], desk: str | None = None) -> Self:
        label = super().__new__(cls, " & ".join(name for _, name in people))
        label.people, label.desk = people, desk
        return label


def entry_labels(club_id: str, entries: Collection[Entry], at_desk: bool) -> dict[UUID, Label]:
    """In public a member's number is shown only where it tells namesakes apart."""
    numbers = dict(Membership.objects.filter(club=club_id).values_list("player", "number"))
    own_names = club_names(club_id) if at_desk else {}
    bearers = Counter(search_form(player.name) for entry in entries for player in entry.players)

    def name_of(player: Player) -> str:
        name = own_names.get(player.pk, player.shown_name)
        is_numbered = player.pk in numbers and (at_desk or bearers[search_form(name)] > 1)
        return f"{name} (#{numbers[player.pk]})" if is_numbered else name

    return {
        entry.pk: Label([(p.pk, name_of(p)) for p in entry.players], club_id if at_desk else None)
        for entry in entries
    }


def member_labels(members: Collection[Membership]) -> list[Label]:
    """For the public."""
    bearers = Counter(search_form(member.player.name) for member in members)
    return [
        Label([(m.player_id, str(m) if bearers[search_form(m.player.name)] > 1 else m.player.name)])
        for m in members
    ]
