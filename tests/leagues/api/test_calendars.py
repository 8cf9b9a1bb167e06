from datetime import UTC, date, datetime

import pytest
import vobject

from tests.support.clubs import Club

WEEKLY = {"first": "2027-03-16", "time": "19:30", "skip": ["2027-03-23"]}


@pytest.fixture
def club(root, olga, time_machine):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)
    return Club(root, olga, time_zone="Europe/Berlin")


def starts(league):
    return [(round[0]["date"], round[0]["starts_at"]) for round in league.rounds()]


def events(client, league, **query):
    """By another library than the one that wrote it."""
    answer = client.get(f"{league.path}calendar.ics", query)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return vobject.readOne(answer.text).contents.get("vevent", [])


@pytest.mark.parametrize("is_paired_first", [True, False])
def test_rounds_go_round_a_holiday_and_a_clock_change(club, is_paired_first):
    league = club.league("round_robin", "ABCD")
    steps = [lambda: league.pair(1), lambda: league.do("PUT", "calendar/", WEEKLY)]
    for step in steps if is_paired_first else steps[::-1]:
        step()
    assert starts(league) == [
        ("2027-03-16", "2027-03-16T18:30:00Z"),
        ("2027-03-30", "2027-03-30T17:30:00Z"),
        ("2027-04-06", "2027-04-06T17:30:00Z"),
    ]


def test_a_round_with_a_result_keeps_its_date_and_later_ones_follow_on(club):
    league = club.league("swiss", "ABCDEF")
    league.first_wins(league.pair(1, date="2027-02-02"))
    second = league.pair(2)
    assert league.do("PUT", "calendar/", {"first": "2027-03-02", "every_days": 14})["calendar"] == {
        "first": "2027-03-02", "every_days": 14, "time": None, "skip": [],
    }  # fmt: skip
    league.first_wins(second)
    league.first_wins(league.pair(3))
    league.do("DELETE", "calendar/", status=204)
    league.pair(4)
    assert [day for day, _ in starts(league)] == ["2027-02-02", "2027-03-02", "2027-03-16", None]


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"first": "0027-03-16"}, "400 invalid first"),
        ({"every_days": 0}, "400 min_value every_days"),
        ({"time": "19:30Z"}, "400 invalid time"),
        ({"skip": ["soon"]}, "400 invalid skip.0"),
    ],
)
def test_a_bad_calendar(club, olga, change, refusal):
    assert olga.refused("PUT", f"{club.league('swiss').path}calendar/", WEEKLY | change) == refusal


def test_a_result_takes_its_start_unless_it_was_put_off(club, olga, time_machine):
    league = club.league("round_robin", "ABCDEF")
    league.do("PUT", "calendar/", WEEKLY)
    on_time, put_off, moved = league.pair(1)
    assert league.report(put_off, "postponed")["starts_at"] is None
    league.report(moved, "postponed")
    olga.expect(200, "PATCH", f"/fixtures/{moved['id']}/", {"starts_at": "2027-03-18T10:00:00Z"})
    time_machine.move_to("2027-03-20 12:00Z", tick=False)
    assert [league.report(f, totals=[101, 0])["played_at"] for f in (on_time, put_off, moved)] == [
        *["2027-03-16T18:30:00Z", "2027-03-20T12:00:00Z", "2027-03-18T10:00:00Z"]
    ]
    assert (
        olga.refused("PATCH", f"/fixtures/{moved['id']}/", {"venue": "x"}) == "409 fixture_settled"
    )


def test_a_redated_round_takes_its_times_along(club):
    league = club.league("round_robin", "AB")
    league.do("PUT", "calendar/", WEEKLY)
    league.pair(1)
    league.do("PATCH", "rounds/1/", {"date": "2027-04-01"})
    assert starts(league) == [("2027-04-01", "2027-04-01T17:30:00Z")]


def test_a_members_feed_keeps_its_uids_when_fixtures_move(club, olga, client):
    name, venue = "Пётр; Сёмин, " + "я" * 60, "The Crown,\\ upstairs; Зал 2"
    league = club.league("round_robin", [name, "B", "C"], first_table=11)
    league.pair(1)
    assert events(client, league) == []
    league.do("PUT", "calendar/", {"first": "2027-03-16"})
    before = events(client, league, entry=league.entries[name])
    assert (len(events(client, league)), len(before)) == (3, 2)
    assert [one.dtstart.value for one in before] == [date(2027, 3, 23), date(2027, 3, 30)]
    assert name in before[0].summary.value and "Table 11" in before[0].description.value  # noqa: PT018

    change = {"starts_at": "2027-03-25T20:00:00+01:00", "venue": venue}
    olga.expect(200, "PATCH", f"/fixtures/{league.rounds()[1][0]['id']}/", change)
    league.report(league.rounds()[2][0], "void")
    after = events(client, league, entry=league.entries[name])
    assert [one.uid.value for one in after] == [one.uid.value for one in before]
    assert after[0].dtstart.value == datetime(2027, 3, 25, 19, tzinfo=UTC)
    assert (after[0].location.value, after[1].status.value) == (venue, "CANCELLED")
    assert client.get(f"{league.path}calendar.ics?entry=x").status_code == 404
