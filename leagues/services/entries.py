"""Who is in a league."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from conventions.refusals import Invalid
from games.refusals import NotAMember
from leagues.formats import round_robin
from leagues.formats.results import Meeting
from leagues.formats.standings import is_struck
from leagues.models import Entry
from leagues.queries.seasons import Season
from leagues.refusals import AlreadyEntered, RoundBegun
from leagues.services.desk import note, organising
from leagues.services.fixtures import add_fixtures, drawn, rewrite, void_match_of
from players.models import Account, Player


def enter(league_id: UUID, account: Account, players: Sequence[UUID]) -> Entry:
    with organising(league_id, account) as season:
        league = season.league
        first, *partner = _checked_players(season, players)
        if season.rounds and league.format == "knockout":
            raise RoundBegun(_("A knockout takes no entries once it is drawn."))
        entry = Entry.objects.create(
            league=league,
            seed=len(season.entries) + 1,
            player=first,
            partner=next(iter(partner), None),
        )
        season.entries[entry.pk] = entry
        if season.rounds and league.format == "round_robin":
            _fit_in(season, entry)
        note(league, account, "entered", players)
    return entry


def withdraw(league_id: UUID, account: Account, entry_id: UUID, reason: str = "") -> Entry:
    with organising(league_id, account) as season:
        entry = season.entry(entry_id)
        if entry.withdrawn:
            return entry
        entry.withdrawn = True
        entry.save()
        for fixture in season.fixtures:
            if entry_id in fixture.entries and not fixture.is_settled:
                void_match_of(fixture, account, reason or _("A player withdrew from the league."))
                frees_seat = season.league.format == "tables"
                entries = [
                    other for other in fixture.entries if other != entry_id or not frees_seat
                ]
                rewrite(season, fixture, drawn(season, fixture.round, fixture.position, entries))
        note(season.league, account, "withdrew", season.player_ids([entry_id]), reason)
    return entry


def remove_entry(league_id: UUID, account: Account, entry_id: UUID) -> None:
    with organising(league_id, account) as season:
        entry = season.entry(entry_id)
        if season.rounds:
            raise RoundBegun(_("Once round 1 is paired an entry can only be withdrawn."))
        note(season.league, account, "entry_removed", season.player_ids([entry_id]))
        del season.entries[entry_id]
        entry.delete()
        _seed(list(season.entries.values()))


def reseed(league_id: UUID, account: Account, order: Sequence[UUID] | None) -> None:
    """In the given order or, with None, by rating. Entries that it leaves out come last."""
    with organising(league_id, account) as season:
        if season.rounds:
            raise RoundBegun(_("Seeds cannot change once round 1 is paired."))
        entries = list(season.entries.values())
        if order is None:
            entries.sort(key=lambda entry: -sum(player.rating for player in entry.players))
        else:
            rank = {entry: index for index, entry in enumerate(order)}
            entries.sort(key=lambda entry: rank.get(entry.pk, len(order)))
        _seed(entries)
        note(season.league, account, "reseeded")


def _seed(entries: list[Entry]) -> None:
    for seed, entry in enumerate(entries, start=1):
        entry.seed = seed
    Entry.objects.bulk_update(entries, ["seed"])


def _checked_players(season: Season, ids: Sequence[UUID]) -> list[Player]:
    league = season.league
    if len(set(ids)) != len(ids) or len(ids) != 1 + league.is_for_pairs:
        message = (
            _("An entry here is two different members.")
            if league.is_for_pairs
            else _("An entry here is one member.")
        )
        raise Invalid(message, attr="players")
    members = Player.objects.filter(memberships__club=league.club_id).in_bulk(ids)
    if len(members) < len(ids):
        raise NotAMember(attr="players")
    for entered in set(season.player_ids(season.entries)).intersection(ids):
        raise AlreadyEntered(name=members[entered].name)
    return [members[pk] for pk in ids]


def _fit_in(season: Season, latecomer: Entry) -> None:
    # Against those who withdrew as well: everyone else was given a walkover over them.
    scheduled = {entry for fixture in season.fixtures for entry in fixture.entries}
    owed = [Meeting(round=0, entries=tuple(season.withdrawn))] * season.league.legs
    # But not where that walkover would strike out the leaver's results, or they are struck already.
    gone = {
        e
        for e in season.withdrawn
        if e not in scheduled or is_struck(season.scheme, e, [*season.fixtures, *owed])
    }
    opponents = [entry for entry in season.entries if entry != latecomer.pk and entry not in gone]
    tables = Counter(fixture.round for fixture in season.fixtures)
    fixtures = round_robin.fit_in(latecomer.pk, opponents, season.league.legs, season.fixtures)
    add_fixtures(season, [drawn(season, number, tables[number], pair) for number, pair in fixtures])
