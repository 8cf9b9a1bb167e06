"""Telling players of their fixtures, in the transaction that made or moved them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from uuid import UUID

from leagues.formats.records import side_of
from leagues.formats.results import UNSETTLED, Meeting
from leagues.models import Competition, League
from leagues.season.fixtures import FixtureState
from leagues.season.mailing import post_fixtures
from leagues.season.season import Season
from notices.models import Notice
from notices.services.gathering import gathered_for, step_author, step_is_automatic, take_back
from notices.services.publishing import add_notices
from players.models import Account

# A round robin is drawn whole. Each player's first fixture is pushed, and these many are listed.
MOST_AT_ONCE = 100
# Among many players each has fewer listed, so that one step writes about this many at most.
MOST_IN_ALL = 3000


def fixtures_changed(
    season: Season,
    fixtures: Iterable[tuple[UUID, Meeting]],
    case: str = "",
    days: Mapping[int, date | None] | None = None,
) -> None:
    """`case` chooses the sentence, which then says who did it. Byes and results are passed over.

    `days` has the new day of each round's fixtures.
    """
    to_play = [(pk, m) for pk, m in fixtures if m.outcome in UNSETTLED and not m.is_bye]
    if not to_play:
        return
    by_entry = defaultdict(list)
    for pk, meeting in to_play:
        for entry in meeting.entries:
            by_entry[entry].append(pk)
    players = {entry: season.player_ids([entry]) for entry in by_entry}
    by_player = {player: own for entry, own in by_entry.items() for player in players[entry]}
    post_fixtures(season, by_player)
    with_account = set(
        Account.objects.filter(player__in=by_player).values_list("player", flat=True)
    )
    told, notices, author = (
        season.notified,
        [],
        step_author() if case not in ("", "redrawn") else None,
    )
    most = _most_listed(season.league, len(with_account)) if to_play[1:] else MOST_AT_ONCE
    for pk, meeting in sorted(to_play, key=lambda pair: pair[1].round) if with_account else ():
        day = days and days.get(meeting.round)
        for entry in meeting.entries:
            for player in with_account.intersection(players[entry]):
                told[player] += 1
                if told[player] <= most:
                    facts = _facts(season, meeting, entry) | {"case": case, "day": day and str(day)}
                    facts |= {"by": str(author)} if author not in (None, player) else {}
                    notice = Notice(player_id=player, type="fixture", fixture=pk, facts=facts)
                    notice.is_quiet = told[player] > 1
                    notices.append(notice)
    add_notices(notices)


def _most_listed(league: League, players: int) -> int:
    """A competition's leagues are drawn in one step, so they share its notices."""
    if league.competition_id and players:
        players *= League.objects.filter(competition=league.competition_id, status="open").count()
    return max(1, min(MOST_AT_ONCE, MOST_IN_ALL // max(1, players)))


def drawn_without_a_game(season: Season, fixtures: Iterable[tuple[UUID, Meeting]]) -> None:
    """Tells those who are given a bye or a walkover, or who sit a round out."""
    notices = []
    for pk, meeting in fixtures:
        for entry in meeting.entries if meeting.outcome not in (*UNSETTLED, "played") else ():
            if not season.entries[entry].withdrawn:
                facts = _facts(season, meeting, entry) | {"case": _outcome_for(meeting, entry)}
                notices += [
                    Notice(player_id=player, type="fixture", fixture=pk, facts=facts)
                    for player in season.player_ids([entry])
                ]
    add_notices(notices)


def left_out_of_draw(season: Season, round: int, entries: Iterable[UUID]) -> None:
    """Tells those who lose their fixture in a knockout, because an earlier result is corrected."""
    league = season.league
    facts = {"league": league.name, "league_id": str(league.pk), "round": round, "case": "redrawn"}
    players = season.player_ids(entries)
    add_notices([Notice(player_id=player, type="league", facts=facts) for player in players])


def result_changed(
    season: Season, account: Account, before: FixtureState, after: FixtureState, reason: str
) -> None:
    """Tells a fixture's players of its new result, unless the step has told them already.

    The end of a match is its own notice, and is given the league and the score. When a result that
    stood is changed, or a fixture is put off, this notice takes the place of the others.
    """
    author, skipped = authorship(account)
    matches = {before.match, after.match} - {None}
    has_boards = before.is_settled and season.league.get_fixture_kind().has_card
    was, now = ((one.outcome, one.totals, one.decided_for) for one in (before, after))
    notices = []
    for entry in after.entries:
        facts = _facts(season, after, entry) | _result_facts(season, before, after, entry)
        facts |= author | {"why": reason}
        captain = season.entries[entry].captain_id
        for player in set(season.player_ids([entry])) - skipped:
            own = [
                n
                for n in gathered_for(player)
                if n.fixture == after.id or n.match in matches or (has_boards and n.match)
            ]
            for ending in own if facts["case"] == "scored" else ():
                if ending.type == "match_finished":
                    ending.facts = facts
            if before.is_settled or facts["case"] == "postponed":
                take_back(player, own)
            elif any(n.type != "match_cancelled" and not n.is_quiet for n in own):
                continue
            is_routine = (
                facts["case"] == "overran"
                or (facts["case"] == "corrected" and was == now)
                or (facts["case"] in ("scored", "confirmed") and captain not in (None, player))
            )
            notice = Notice(player_id=player, type="fixture", fixture=after.id, facts=facts)
            notice.is_quiet = is_routine
            notices.append(notice)
    add_notices(notices)


def _result_facts(
    season: Season, before: FixtureState, after: FixtureState, entry: UUID
) -> dict[str, object]:
    if entry in after.absent or (after.is_settled and after.outcome != "played"):
        return {"case": _outcome_for(after, entry)}
    if not after.is_settled:
        if after.outcome == "pending" or before.is_settled:
            return {"case": "cleared"}
        return {"case": "overran" if step_is_automatic() else "postponed"}
    if after.card == "confirmed" and not before.is_settled and season.entries[entry].name:
        return {"case": "confirmed", "score": _card_score(season, after)} | _decider(after, entry)
    own, totals = (
        side_of(season.scheme, after, entry),
        zip(after.entries, after.totals, strict=True),
    )
    others = [total for other, total in totals if other not in own and total is not None]
    score = " : ".join(map(str, [after.totals[after.entries.index(entry)], *others]))
    case = "corrected" if before.is_settled else "scored"
    return {"case": case, "score": score} | _decider(after, entry)


def _decider(fixture: FixtureState, entry: UUID) -> dict[str, object]:
    if fixture.decided_for is None or not fixture.is_settled:
        return {}
    return {"won_decider": fixture.entries[fixture.decided_for] == entry}


def _outcome_for(meeting: Meeting, entry: UUID) -> str:
    if entry in meeting.absent:
        return "forfeited"
    return "walkover" if meeting.outcome == "forfeit" else meeting.outcome


def _card_score(season: Season, fixture: FixtureState) -> str:
    home, away = (season.entries[pk].name for pk in fixture.entries)
    decider = "" if (side := fixture.decided_for) is None else f" ({1 - side} : {side})"
    return f"{home} {' : '.join(map(str, fixture.totals))}{decider} {away}"


def authorship(account: Account) -> tuple[dict[str, str], set[UUID]]:
    """Returns the facts that name a step's author, and the players who need no notice of it.

    A league that runs itself acts in an organiser's name, but that organiser has done nothing.
    """
    if step_is_automatic():
        return {}, set()
    return {"by": str(account.player_id)}, {account.player_id}


def card_changed(season: Season, fixture: FixtureState, by: UUID, is_quiet: bool = False) -> None:
    """The captain whose word it waits for is asked. Both are told when it counts."""
    notices = []
    for side, entry in enumerate(fixture.entries):
        captain = season.entries[entry].captain_id
        is_sender = fixture.awaits_confirming and side == fixture.card_side
        if captain and captain != by and not is_sender:
            if fixture.is_settled and any(n.fixture == fixture.id for n in gathered_for(captain)):
                continue
            facts = _facts(season, fixture, entry) | {"case": fixture.card}
            facts |= {"score": _card_score(season, fixture)} | _decider(fixture, entry)
            kind = "confirm" if fixture.awaits_confirming else "fixture"
            notice = Notice(player_id=captain, type=kind, fixture=fixture.id, facts=facts)
            notice.is_quiet = is_quiet
            notices.append(notice)
    add_notices(notices)


def tell_of_league(
    subject: League | Competition, players: Iterable[UUID], case: str, about: UUID | None = None
) -> None:
    kind = "league" if isinstance(subject, League) else "competition"
    facts = {"league": subject.name, "case": case, f"{kind}_id": str(subject.pk)}
    who = {"who": [str(about)]} if about else {}
    with_account = Account.objects.filter(player__in=set(players)).values_list("player", flat=True)
    add_notices([Notice(player_id=pk, type="league", facts=facts | who) for pk in with_account])


def _facts(season: Season, meeting: Meeting, entry: UUID) -> dict[str, object]:
    own = side_of(season.scheme, meeting, entry)
    others = [season.entries[other] for other in meeting.entries if other not in own]
    opponents = season.league.get_entry_kind().notice_facts(others)
    return {"league": season.league.name, "round": meeting.round, **opponents}
