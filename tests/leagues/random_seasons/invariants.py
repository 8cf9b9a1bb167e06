"""What must be true after every step. Each takes the world, with its views before and after."""

from collections import Counter, defaultdict
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games.models import Seat
from games.queries.audit import differences
from notices.models import Notice
from tests.leagues.random_seasons import recount
from tests.leagues.random_seasons.onward import is_decided, steps_onward
from tests.leagues.random_seasons.view import UNSETTLED

MERGING = ("merge", "claim")
REOPENING = ("reopen", "take_back_advance")


def tables_equal_a_recount(world):
    model, view = world.model, world.view
    for league in view.leagues.values():
        for fixture in league.fixtures.values():
            _check_fixture(world, league, fixture)
        rows = recount.table(model, league)
        assert {row["entry"] for row in league.table} == rows.keys()
        keys, is_whole = recount.ranks(model, league, rows)
        for row in league.table:
            own, key = rows[row["entry"]], keys[row["entry"]]
            counted = {name: float(own[name]) for name in recount.FIGURES}
            assert {name: row[name] for name in counted} == pytest.approx(counted, abs=0.01), row[
                "name"
            ]
            above = sum(other > key for other in keys.values())
            level = 1 if is_whole else sum(other == key for other in keys.values())
            assert above < row["place"] <= above + level, f"the place of {row['name']}"
        shown = {row["player"]: (row["played"], row["won"]) for row in league.averages}
        assert shown == recount.averages(model, league)
        if (league.format, league.id in view.honours) == ("knockout", True):
            assert len(view.honours[league.id]) <= is_decided(model, league), "a cup's winners"
    for competition in view.competitions.values():
        _check_competition(world, competition)


def _check_fixture(world, league, fixture):
    model, entries = world.model, fixture["entries"]
    sent = model.results.get(fixture["id"])
    if sent and sent.outcome not in UNSETTLED:
        assert entries == [*map(model.now, sent.entries)], fixture["id"]
        assert fixture["outcome"] == sent.outcome, fixture["id"]
        assert fixture["absent"] == [entries[seat] for seat in sent.absent], fixture["id"]
        if sent.outcome == "played":
            assert fixture["totals"] == sent.totals, fixture["id"]
            assert model.gist(fixture["boards"]) == model.gist(sent.boards), fixture["id"]
            assert league.is_rotating or fixture["places"] == sent.places, fixture["id"]
        return
    old = world.before.fixtures.get(fixture["id"])
    gone = [entry for entry in entries if entry in league.withdrawn]
    is_as_it_was = old and (old["outcome"], old["absent"]) == (
        fixture["outcome"],
        fixture["absent"],
    )
    has_just_left = old and not world.before.leagues[league.id].withdrawn.issuperset(gone)
    match fixture["outcome"]:
        case "pending" | "postponed":
            assert fixture["outcome"] == (sent.outcome if sent else "pending"), fixture["id"]
            assert league.format == "tables" or not has_just_left, fixture["id"]
            if card := model.waiting_card(fixture):
                assert fixture["card"] in ("unconfirmed", "disputed"), fixture["id"]
                assert model.gist(fixture["boards"]) == model.gist(card.boards), fixture["id"]
        case "forfeit":
            is_past = league.format == "knockout" and fixture["round"] < league.last_round
            is_kept = is_as_it_was and (is_past or set(gone) >= set(fixture["absent"]))
            assert fixture["absent"] == gone or is_kept, fixture["id"]
        case "void":
            assert is_as_it_was or world.step.name in (*MERGING, "close_early"), fixture["id"]
        case outcome:
            assert (outcome, len(entries)) in [("bye", 1), ("excused", 1)], fixture["id"]


def _check_competition(world, competition):
    view, leagues = world.view, world.view.leagues_of(competition)
    if competition.kind == "series":
        closed = [league for league in leagues if not league.is_open]
        points = recount.series(world.model, competition.plan, closed)
        shown = {row["players"][0]: row["points"] for row in competition.table if row["points"]}
        assert shown == pytest.approx({who: float(n) for who, n in points.items() if n}, abs=0.01)
    was = world.before.competitions.get(competition.id)
    if not was or was.has_advanced or not competition.has_advanced:
        return

    def identity(league, entry):
        return league.entries[entry]["name"]

    following = view.leagues_of(view.competitions[competition.next or competition.id])
    for position, league in enumerate(view.leagues_of(competition, "division", "group")):
        for row in league.table:
            went = [
                "through" if to.role == "finals" else {-1: "up", 1: "down"}.get(at - position)
                for at, to in enumerate(following)
                if to.role in ("finals", "division")
                and row["name"] in [identity(to, entry) for entry in to.entries]
            ]
            if row["name"] in [identity(league, e) for e in league.entries if e != row["entry"]]:
                continue  # two accounts that were deleted have one name
            assert row["zone"] == next(iter(went), None), f"the mark of {row['name']}"


def ratings_equal_a_replay(world):
    """The ledger is compared with a replay of the stored matches, and those with what was sent."""
    was, now = world.before.rows, world.view.rows
    if any(
        now[table] != was[table] for table in now if table.startswith(("games", "players_player"))
    ):
        assert not list(differences())
    stored = defaultdict(list)
    seats = Seat.objects.filter(match__status="finished", match__rated=True)
    for match, player, total in seats.values_list("match", "player", "total"):
        stored[match].append((str(player), total))
    leagues = world.view.leagues.values()
    sent = [match for league in leagues for match in recount.rated_matches(world.model, league)]
    assert sorted(map(sorted, stored.values())) == sorted(sent)


def what_was_sent_can_be_read(world):
    model, view = world.model, world.view
    fixtures, were = view.fixtures, world.before.fixtures
    for pk, result in model.results.items():
        assert pk in fixtures or result.outcome != "played", f"{pk} is gone"
    # They are read again only if their fixture has changed, or a row that they are made of.
    tables = "leagues_submission", "players_player"
    is_intact = all(view.rows[table] >= world.before.rows[table] for table in tables)
    for pk, sent in model.sent.items():
        if is_intact and fixtures.get(pk) == were.get(pk):
            continue
        left = reversed(world.read(f"/fixtures/{pk}/submissions/"))
        for own in sent:  # each is looked for among those after the last that was found
            assert any(model.is_listed_as(own, one) for one in left), f"{pk} has lost {own}"
    for subject, player in model.signups:
        if found := view.leagues.get(subject) or view.competitions.get(subject):
            assert player in [one["player"] for one in found.signups], f"{player}'s sign-up is gone"


def places_are_held_by_the_rule(world):
    view, barred = world.view, world.model.deleted | world.model.banned
    for league in view.leagues.values():
        held = Counter(p for one in view.stage_of(league) for p in one.players(one.active))
        if world.step.name in MERGING and view.is_over(league):
            world.model.found_twice |= {(league.id, p) for p in held if held[p] > 1}
        twice = {p for p in held if held[p] > 1 and (league.id, p) not in world.model.found_twice}
        assert not twice, f"{twice} hold two places"
        assert len(set(own := league.players(league.entries))) == len(own)
        if not league.has_begun:
            assert barred.isdisjoint(league.players(league.active)), league.name
    for subject in (subject for subject in view.subjects if subject.takes_signups):
        entered = [one["player"] for one in subject.signups if one["status"] == "entered"]
        if subject.id in view.leagues:
            taken = len(subject.active)
        else:
            taken = len(entered) // (1 + subject.pairs)
            assert barred.isdisjoint(entered), subject.name
        waits = [one["name"] for one in subject.signups if one["position"]]
        assert taken >= subject.capacity or not waits, f"{waits} wait for a free place"


def closed_seasons_stay_as_they_were(world):
    before, view = world.before, world.view
    for pk, old in before.leagues.items():
        if old.is_open or (world.step.name in REOPENING and pk in world.step.about):
            continue
        if world.step.name == "take_back_advance" and pk not in view.leagues:
            continue  # it was closed before anything was played
        new = view.leagues[pk]
        if world.step.name in MERGING and old.entries.keys() != new.entries.keys():
            continue  # two of its entries were one person, which is a correction to it
        competition = before.competitions.get(old.competition)
        is_final = not competition or competition.has_advanced
        assert _on_show(world, view, new, is_final) == _on_show(world, before, old, is_final)


def _on_show(world, view, league, has_marks):
    """Leaves out people's names, and marks and ties that wait for a competition to advance."""
    model = world.model

    def without(shown, *names):
        return {name: value for name, value in shown.items() if name not in names}

    rows = [without(row, "name") for row in league.table]
    personal = "names", "players", "captains", "online", "boards", "disputed_boards", "decider"
    return {
        "status": league.status,
        "table": rows
        if has_marks
        else {row["entry"]: (row["place"], row["points"]) for row in rows},
        "winners": has_marks and len(view.honours.get(league.id, ())),
        "players": {pk: {*map(model.now, league.players([pk]))} for pk in league.entries},
        "fixtures": [without(fixture, *personal) for fixture in league.fixtures.values()],
        "boards": [
            model.gist(fixture["boards"])
            for fixture in league.fixtures.values()
            if fixture["outcome"] == "played"
        ],
    }


def those_affected_are_told(world):
    before, after = _affairs(world, world.before), _affairs(world, world.view)
    told = set(map(str, Notice.objects.filter(at=timezone.now()).values_list("player", flat=True)))
    left_out = {
        one["player"]
        for subject in world.view.subjects
        if subject.has_begun
        and subject.id in {s.id for s in world.before.subjects if s.takes_signups}
        for one in subject.signups
        if one["status"] == "waiting"
    }
    for player in filter(world.can_log_in, world.tokens):
        if player != world.step.author and player not in told:
            assert before[player] == after[player], f"{player} was not told"
            assert player not in left_out, f"{player} was not told that it began without them"


def _affairs(world, view):
    """Returns, by player, all that they would want to hear of if it changed."""
    affairs = defaultdict(dict)
    on_a_card = {pk for pk, cards in world.model.waiting.items() if cards}
    for player in view.members:
        affairs[player]["club"] = True
    for subject in view.subjects:
        for one in (
            subject.signups if subject.takes_signups and subject.id not in view.leagues else ()
        ):
            affairs[one["player"]][subject.id] = one["status"]
    for league in view.leagues.values():
        adjusted = {row["entry"]: row["adjustment"] for row in league.table}
        for pk in league.active:
            for player in league.players([pk]):
                is_captain = league.entries[pk]["captain"] == player
                affairs[player][league.id] = league.status, is_captain, adjusted[pk]
        for pk, fixture in league.fixtures.items():
            facts = {name: fixture[name] for name in ("entries", "outcome", "totals", "absent")}
            if fixture["outcome"] in UNSETTLED:
                facts |= {name: fixture[name] for name in ("starts_at", "venue")}
            if pk in on_a_card:  # It has been played, so it is no longer postponed or to come.
                facts = {"entries": fixture["entries"]}
            elif fixture["outcome"] == "pending":
                facts["date"] = fixture["date"]
            for player in league.players(set(fixture["entries"]) - league.withdrawn):
                is_captain = player in (fixture["captains"] or ())
                affairs[player][pk] = facts, is_captain and fixture["card"]
    return affairs


def a_refused_step_changes_nothing(world):
    assert (world.refused or "").startswith(world.step.must_be or "")
    if world.refused:
        now = world.view.rows
        assert [table for table, rows in world.rows_before.items() if rows != now[table]] == []


def fixtures_keep_their_time_by_the_clubs_clocks(world):
    def by_the_clocks(view):
        return {
            pk: datetime.fromisoformat(f["starts_at"])
            .astimezone(ZoneInfo(view.zone))
            .timetuple()[:5]
            for pk, f in view.fixtures.items()
            if f["starts_at"] and f["outcome"] in UNSETTLED and not f["boards"]
        }

    if world.before.zone != world.view.zone:
        assert by_the_clocks(world.view) == by_the_clocks(world.before)


def there_is_a_way_onward(world):
    """One of the steps toward the end is tried, and then taken back."""
    steps = steps_onward(world)
    assert not steps or not all(map(world.refusal_of, steps)), f"The season is stuck: {steps}"


AFTER_A_CHANGE = [
    tables_equal_a_recount,
    ratings_equal_a_replay,
    what_was_sent_can_be_read,
    places_are_held_by_the_rule,
    closed_seasons_stay_as_they_were,
    those_affected_are_told,
    fixtures_keep_their_time_by_the_clubs_clocks,
]
