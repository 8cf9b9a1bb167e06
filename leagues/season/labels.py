"""What an entry is called: in public, and at its club's desk."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Self
from uuid import UUID

from leagues.models import Entry, League
from players.models import FormerMember, Membership, Player
from players.names import search_form
from players.queries.clubs import club_names


class Label(str):
    """Text that knows whom it names, so that a page can link each of them."""

    people: Sequence[tuple[UUID, str]]
    desk: str | None  # the club, if it is for that club's organisers
    private: Collection[UUID]  # these people have no public page

    def __new__(
        cls,
        people: Sequence[tuple[UUID, str]],
        desk: str | None = None,
        private: Collection[UUID] = (),
    ) -> Self:
        label = super().__new__(cls, " & ".join(name for _, name in people))
        label.people, label.desk, label.private = people, desk, private
        return label


class TeamLabel(Label):
    entry: Entry

    def __new__(cls, entry: Entry, desk: str | None = None) -> Self:
        label = str.__new__(cls, entry.name)
        label.people, label.desk, label.private, label.entry = (), desk, (), entry
        return label


def joined(labels: Sequence[Label]) -> Label:
    """Returns one label for partners who each have their own."""
    people = [person for label in labels for person in label.people]
    private = [pk for label in labels for pk in label.private]
    return Label(people, labels[0].desk if labels else None, private)


def entry_labels(club_id: str, entries: Collection[Entry], at_desk: bool) -> dict[UUID, Label]:
    desk = club_id if at_desk else None
    people = [player for entry in entries if not entry.name for player in entry.players]
    names = _names(club_id, people, at_desk, numbered=at_desk) if people else {}
    return {
        entry.pk: TeamLabel(entry, desk) if entry.name else _label(entry.players, names, desk)
        for entry in entries
    }


def player_labels(
    club_id: str, people: Collection[Player], at_desk: bool, numbered: bool
) -> dict[UUID, Label]:
    names = _names(club_id, people, at_desk, numbered)
    return {one.pk: _label([one], names, club_id if at_desk else None) for one in people}


def _label(people: Sequence[Player], names: dict[UUID, str], desk: str | None) -> Label:
    private = [player.pk for player in people if not player.is_public]
    return Label([(player.pk, names[player.pk]) for player in people], desk, private)


def told_apart(league: League, people: Collection[Player]) -> dict[UUID, str]:
    """Their public names. It reads the members' numbers only if there are namesakes."""
    names = {player.pk: player.shown_name for player in people}
    if len(set(map(search_form, names.values()))) == len(names):
        return names
    return _names(league.club_id, people, at_desk=False, numbered=False)


def _names(
    club_id: str, people: Collection[Player], at_desk: bool, numbered: bool
) -> dict[UUID, str]:
    """Unless all are `numbered`, a member's number is shown only where it tells namesakes apart."""
    ids = {player.pk for player in people}
    members = Membership.objects.filter(club=club_id, player__in=ids)
    numbers = dict(members.values_list("player", "number"))
    own_names = club_names(club_id, ids) if at_desk else {}
    names = {player.pk: own_names.get(player.pk, player.shown_name) for player in people}
    bearers = Counter(map(search_form, names.values()))
    namesakes = {pk for pk, name in names.items() if bearers[search_form(name)] > 1}
    if leavers := namesakes - numbers.keys():  # They are still told apart as they were.
        former = FormerMember.objects.filter(club=club_id, player__in=leavers)
        numbers |= {pk: n for pk, n in former.values_list("player", "number") if n is not None}
    return {
        pk: f"{name} (#{numbers[pk]})" if pk in numbers and (numbered or pk in namesakes) else name
        for pk, name in names.items()
    }


def member_labels(members: Collection[Membership]) -> list[Label]:
    """For the public."""
    bearers = Counter(search_form(member.player.name) for member in members)
    return [
        Label([(m.player_id, str(m) if bearers[search_form(m.player.name)] > 1 else m.player.name)])
        for m in members
    ]
