"""A made-up club in mid-season, built through the same services as a real one."""

from collections.abc import Callable, Iterable
from datetime import time, timedelta
from random import Random
from uuid import UUID

from django.utils import timezone

from games.bots.levels import LEVELS
from games.bots.turn import Turn
from games.engine.moves import as_request
from games.engine.sheet import Count
from games.record import MatchRecord
from games.services.creating import create_match
from games.services.moves import make_move
from games.services.orders import MatchOrder, SeatOrder
from games.services.seating import join
from leagues.clubs.clubs import create_club
from leagues.clubs.members import add_member
from leagues.competitions.competitions import create_competition
from leagues.competitions.stages import draft_rounds, pair_rounds, set_calendars
from leagues.competitions.state import CompetitionState
from leagues.entries.entries import enter
from leagues.fixtures.calendars import set_calendar
from leagues.fixtures.cards import send_card
from leagues.fixtures.reports import Report
from leagues.fixtures.results import set_result
from leagues.fixtures.rounds import RoundDraft, pair_round
from leagues.formats.boards import Line
from leagues.formats.calendars import Calendar
from leagues.models import League, Team
from leagues.season.season import Season
from leagues.setup.leagues import create_league
from players.models import Account, Club
from players.services.registration import register

ACCOUNTS = {"olga": "Olga Marsh", "anna": "Anna Keller", "boris": "Борис Лебедев"}
MEMBERS = [
    "Clara Dubois", "Дмитрий Орлов", "Elena Rossi", "Farid Aliyev", "Галина Сёмина", "Hugo Brandt",
    "Иван Петров", "Иван Петров", "Julia Novak", "Kenji Mori", "Людмила Волкова", "Marta Silva",
    "Nils Berg", "Оксана Бондарь", "Pavel Horak", "Rosa Ortiz", "Сергей Зайцев", "Tomas Kask",
    "Ursula Frey", "Вера Ильина",
]  # fmt: skip
ROUNDS_PLAYED = 4
PUBS = {
    "Red Lion A": "The Red Lion", "Anchor": "The Anchor", "Red Lion B": "The Red Lion",
    "Plough": "The Plough", "Railway": "The Railway Inn", "Маяк": "Кафе «Маяк»",
}  # fmt: skip


def fill(superuser: Account, password: str) -> League:
    random = Random(7)
    accounts = [register(username, password, name) for username, name in ACCOUNTS.items()]
    organiser = accounts[0]
    club = create_club(superuser, "riverside", "Riverside Domino Club", [organiser.player_id])
    members = [add_member(superuser, club, player=account.player_id) for account in accounts]
    members += [add_member(organiser, club, name=name) for name in MEMBERS]
    league = create_league(organiser, club, "Tuesday Swiss", format="swiss")
    entrants = [[member.player_id] for member in members]
    entries = [entry.pk for entry in enter(Season(league), organiser, entrants)]
    for number in range(1, ROUNDS_PLAYED + 2):
        excused = random.sample(entries[len(accounts) :], number % 3)
        _evening(league, organiser, number, excused, random)
    _divisions(organiser, club, [member.player_id for member in members], random)
    _pub_league(accounts, club, [member.player_id for member in members], random)
    open_cup = {"kind": "groups", "count": 4, "advance": 2, "finals": {}, "plate": True}
    settings = {"format": "round_robin", "notes": "One Saturday, from ten. Bring a sandwich."}
    create_competition(organiser, club, "Riverside Open", open_cup, settings, signup="anyone")
    _play_online(accounts[1:], random)
    _play_online(accounts, random)
    for index, account in enumerate(accounts):
        _leave_things_to_do(account, accounts[index - 1], accounts[index - 2], random)
    return league


def _divisions(organiser: Account, club: Club, players: list[UUID], random: Random) -> None:
    """Three rounds in, with the rest dated."""
    plan, entries = {"kind": "divisions", "count": 3, "move": 2}, [[pk] for pk in players[:18]]
    winter = create_competition(
        organiser, club, "Winter League", plan, {"format": "round_robin"}, entries
    )
    first = club.today - timedelta(days=19)
    state = CompetitionState(winter)
    set_calendars(state, organiser, Calendar(first, time=time(19, 30)))
    pair_rounds(state, organiser, draft_rounds(state, 1))
    for season in state.seasons:
        for fixture in [one for one in season.fixtures if one.round <= 3]:
            set_result(season, organiser, fixture.id, Report("played", _score(random)))


def _pub_league(accounts: list[Account], club: Club, players: list[UUID], random: Random) -> None:
    """Two rounds in. The second and third logins are captains, with cards to send and confirm."""
    organiser, settings = accounts[0], {"legs": 2, "boards": [1, 1, 1, 2, 2]}
    league = create_league(organiser, club, "Pub League", format="round_robin", **settings)
    pool = [*players[1:], players[0], add_member(organiser, club, name="Walter Hicks").player_id]
    squads = [pool[start :: len(PUBS)][:4] for start in range(len(PUBS))]
    teams = [
        Team(name, squad, squad[0], venue)
        for (name, venue), squad in zip(PUBS.items(), squads, strict=True)
    ]
    enter(season := Season(league), organiser, teams)
    set_calendar(season, organiser, Calendar(club.today - timedelta(days=14), time=time(20)))
    pair_round(season, organiser, RoundDraft(1))
    captains: dict[UUID | None, Account] = {account.player_id: account for account in accounts[1:]}
    for fixture in season.fixtures:
        own = [captains.get(season.entries[entry].captain_id) for entry in fixture.entries]
        if fixture.round > 2 and not (all(own) and fixture.round <= len(PUBS) - 1):
            continue
        home, away = (random.sample(season.player_ids([entry]), 4) for entry in fixture.entries)
        seats = [slice(0, 1), slice(1, 2), slice(2, 3), slice(0, 2), slice(2, 4)]
        card = [
            Line(players=(tuple(home[at]), tuple(away[at])), totals=tuple(_score(random)))
            for at in seats
        ]
        send_card(
            season, (all(own) and own[1]) or organiser, fixture.id, card, version=fixture.version
        )


def _score(random: Random) -> list[int]:
    return random.sample([101 + random.randrange(30), random.randrange(101)], 2)


def _leave_things_to_do(me: Account, rival: Account, friend: Account, random: Random) -> None:
    """A turn to take, an invitation, and a result to confirm."""
    _play_online([me, rival], random, until=lambda r: r.match.version > 12 and r.match.turn == 0)
    seats = [SeatOrder(friend.player_id), SeatOrder(me.player_id)]
    create_match(friend.player, MatchOrder(seats))
    deals = [Count([0, 34]), Count([27, 3]), Count([5, 41]), Count([0, 29])]
    create_match(friend.player, MatchOrder(seats, kind="sheet", deals=deals))


def _evening(
    league: League, organiser: Account, number: int, excused: list[UUID], random: Random
) -> None:
    when = timezone.now() - timedelta(weeks=ROUNDS_PLAYED + 1 - number)
    season = Season(league)
    pair_round(season, organiser, RoundDraft(number, timezone.localdate(when), excused))
    tables = [fixture for fixture in season.in_round(number) if not fixture.is_settled]
    if number > ROUNDS_PLAYED:  # tonight, on which those with logins have yet to play
        tables = [table for table in tables if not _has_login(season, table.entries)][:4]
    for fixture in tables:
        set_result(season, organiser, fixture.id, Report("played", _score(random), played_at=when))


def _has_login(season: Season, entries: Iterable[UUID]) -> bool:
    return any(season.entries[entry].players[0].has_account for entry in entries)


def _play_online(
    accounts: list[Account],
    random: Random,
    until: Callable[[MatchRecord], bool] = lambda record: False,
) -> None:
    order = MatchOrder([SeatOrder(account.player_id) for account in accounts])
    record: MatchRecord = create_match(accounts[0].player, order)
    for account in accounts[1:]:
        record = join(record.match.pk, account.player)
    while (seat := record.match.turn) is not None and not until(record):
        move = LEVELS["steady"](Turn(record.view(seat), record.totals, random))
        record = make_move(
            record.match.pk, accounts[seat].player, record.match.version, as_request(move)
        )
