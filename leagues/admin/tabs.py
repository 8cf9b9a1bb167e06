"""What each tab of a league's page shows."""

from typing import Any

from leagues.display.cards import averages_by_kind, cards_to_chase
from leagues.display.clashes import clashes_of
from leagues.display.fixtures import fixture_lines, resting
from leagues.display.tables import table_of
from leagues.display.terms import describe_calendar
from leagues.entries.waiting_list import signups_for, statuses_of, takes_signups
from leagues.fixtures.rounds import in_the_way_of_undoing
from leagues.models import Entry
from leagues.season.next_steps import blocking_fixtures, current_round, has_more_rounds, next_step
from leagues.season.season import Season
from players.queries.clubs import club_names

OVERDUE_SHOWN = 50


def frame(season: Season) -> dict[str, Any]:
    return {
        "original": season.league,
        "league": season.league,
        "step": next_step(season),
        "last_round": len(season.rounds),
        "waiting_cards": sum(fixture.awaits_confirming for fixture in season.fixtures),
        "has_begun": any(map(season.holds_a_record, season.fixtures)),
    }


def tonight(season: Season) -> dict[str, Any]:
    number = current_round(season)
    overdue = [
        fixture
        for fixture in season.fixtures
        if not fixture.is_settled
        and fixture.round != number
        and (fixture.round < number or fixture.outcome == "postponed")
    ]
    return {
        **frame(season),
        **_pairing(season),
        "current": season.round(number) if number else None,
        "fixtures": fixture_lines(season, season.in_round(number)),
        "resting": resting(season, number),
        "overdue": fixture_lines(season, overdue[:OVERDUE_SHOWN]),
        "more_overdue": len(overdue) > OVERDUE_SHOWN,
        "clashes": clashes_of(season),
        "names": [season.labels[entry] for entry in season.active],
        "table": None if season.league.is_open else table_of(season),
    }


def table(season: Season) -> dict[str, Any]:
    kinds = averages_by_kind(season) if season.league.get_fixture_kind().has_card else []
    return {**frame(season), "table": table_of(season), "kinds": kinds}


def cards(season: Season) -> dict[str, Any]:
    number = current_round(season)
    return {
        **frame(season),
        **cards_to_chase(season),
        "current": number,
        "fixtures": fixture_lines(season, season.in_round(number)),
    }


def rounds(season: Season) -> dict[str, Any]:
    calendar = season.league.get_calendar()
    rows = []
    for round in season.rounds:
        tables = [fixture for fixture in season.in_round(round.number) if not fixture.is_bye]
        settled = sum(fixture.is_settled for fixture in tables)
        rows.append((round, settled, len(tables), resting(season, round.number)))
    return {
        **frame(season),
        **_pairing(season),
        "rows": rows,
        "current": current_round(season),
        "calendar": calendar and describe_calendar(calendar),
        "clashes": clashes_of(season),
    }


def entries(season: Season) -> dict[str, Any]:
    rows = [(e, season.labels[pk], season.has_left_club(pk)) for pk, e in season.entries.items()]
    league, names = season.league, club_names(season.league.club_id)
    found = statuses_of(league, signups_for(league)) if takes_signups(league) else []
    waiting = [(names.get(one.signup.player_id), one) for one in found if one.status == "waiting"]
    teams = [
        (entry, [season.names[player.pk] for player in entry.players], _captain(season, entry))
        for entry in season.entries.values()
        if league.get_entry_kind().has_squads
    ]
    return {**frame(season), "rows": rows, "signups": waiting, "teams": teams}


def _captain(season: Season, entry: Entry) -> tuple[str, bool] | None:
    """Their name, and whether they have a login."""
    found = (player for player in entry.players if player.pk == entry.captain_id)
    return next(((season.names[player.pk], player.has_account) for player in found), None)


def _pairing(season: Season) -> dict[str, bool]:
    is_open = season.league.is_open and bool(season.rounds)
    return {
        "can_pair": is_open and has_more_rounds(season) and not blocking_fixtures(season),
        "can_undo": is_open and not in_the_way_of_undoing(season),
    }
