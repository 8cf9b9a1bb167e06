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


class TeamLabel(Label):
    entry: Entry

    def __new__(cls, entry: Entry, desk: str | None = None) -> Self:
        label = str.__new__(cls, entry.name)
        label.people, label.desk, label.entry = (), desk, entry
        return label


def entry_labels(club_id: str, entries: Collection[Entry], at_desk: bool) -> dict[UUID, Label]:
    desk = club_id if at_desk else None
    people = [player for entry in entries if not entry.name for player in entry.players]
    names = _names(club_id, people, at_desk) if people else {}
    return {
        entry.pk: TeamLabel(entry, desk)
        if entry.name
        else Label([(player.pk, names[player.pk]) for player in entry.players], desk)
        for entry in entries
    }


def player_labels(club_id: str, people: Collection[Player], at_desk: bool) -> dict[UUID, Label]:
    names = _names(club_id, people, at_desk)
    return {one[0]: Label([one], club_id if at_desk else None) for one in names.items()}


def _names(club_id: str, people: Collection[Player], at_desk: bool) -> dict[UUID, str]:
    """In public a member's number is shown only where it tells namesakes apart."""
    numbers = dict(Membership.objects.filter(club=club_id).values_list("player", "number"))
    own_names = club_names(club_id) if at_desk else {}
    bearers = Counter(search_form(player.name) for player in people)

    def name_of(player: Player) -> str:
        name = own_names.get(player.pk, player.shown_name)
        is_numbered = player.pk in numbers and (at_desk or bearers[search_form(name)] > 1)
        return f"{name} (#{numbers[player.pk]})" if is_numbered else name

    return {player.pk: name_of(player) for player in people}


def member_labels(members: Collection[Membership]) -> list[Label]:
    """For the public."""
    bearers = Counter(search_form(member.player.name) for member in members)
    return [
        Label([(m.player_id, str(m) if bearers[search_form(m.player.name)] > 1 else m.player.name)])
        for m in members
    ]
