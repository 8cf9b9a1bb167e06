"""Tables by plain arithmetic, from the manual's rules. Nothing here calls the service's code.

The pairings are the service's, and so are the results that nobody sends, such as a bye.
"""

from collections import Counter, defaultdict
from fractions import Fraction

from tests.leagues.random_seasons.model import Result, won_by
from tests.leagues.random_seasons.shapes import PLAIN_TIEBREAKS
from tests.leagues.random_seasons.view import UNSETTLED

FIGURES = ("won", "drawn", "lost", "points", "scored", "conceded")


def result_of(model, fixture):
    sent = model.results.get(fixture["id"])
    if sent and sent.outcome not in UNSETTLED:
        return sent
    absent = [fixture["entries"].index(entry) for entry in fixture["absent"]]
    return Result(fixture["outcome"], fixture["entries"], absent=absent)


def points_between(league, own, other):
    return Fraction(league.points["draw" if own == other else "win" if own < other else "loss"])


def figures(league, fixture, result, seat):
    """Returns what one fixture adds to the row of the entry in that seat."""
    points = {name: Fraction(value) for name, value in league.points.items()}
    winning, losing = league.walkover_totals
    side = next(side for side in league.sides(fixture) if seat in side)
    came = set(side).isdisjoint(result.absent)
    if result.outcome == "played" and came:
        places = result.places
        others = [at for at, place in enumerate(places) if place and at not in side]
        is_shared = any(places[at] == 1 for at in others)
        earned = sum(points_between(league, places[seat], places[at]) for at in others)
        return {
            "lost" if places[seat] > 1 else "drawn" if is_shared else "won": 1,
            "points": earned / len(others),
            "scored": result.totals[seat],
            "conceded": Fraction(sum(result.totals[at] for at in others), len(others)),
        }
    walkover = {"won": 1, "points": points["win"], "scored": winning, "conceded": losing}
    no_show = {"lost": 1, "points": points["loss"], "scored": losing, "conceded": winning}
    return {
        "played": {"lost": 1, "points": points["loss"]},
        "forfeit": walkover if came else no_show,
        "bye": walkover if league.format == "swiss" else {"won": 1, "points": points["win"]},
        "excused": {"drawn": 1, "points": points["draw"]},
    }.get(result.outcome, {})


def counted_fixtures(model, league):
    """Returns the entries in the table, and their fixtures, each with its result."""
    results = [(fixture, result_of(model, fixture)) for fixture in league.fixtures.values()]
    struck = set()
    if (league.format, league.withdrawal) == ("round_robin", "strike_under_half"):
        for entry in league.withdrawn:
            played = [r.outcome == "played" for f, r in results if entry in f["entries"]]
            struck |= {entry} if 2 * sum(played) < len(played) else set()
    counted = [(f, result) for f, result in results if struck.isdisjoint(f["entries"])]
    return [entry for entry in league.entries if entry not in struck], counted


def table(model, league):
    """Returns each entry's figures."""
    entries, counted = counted_fixtures(model, league)
    rows = {entry: Counter() for entry in entries}
    for fixture, result in counted:
        for seat, entry in enumerate(fixture["entries"]):
            rows[entry].update(figures(league, fixture, result, seat))
    for entry, row in rows.items():
        row["points"] += Fraction(league.points["per_board"]) * row["scored"]
        row["points"] += sum(Fraction(p) for e, p in model.adjustments if model.now(e) == entry)
    return rows


def ranks(model, league, rows):
    """Returns a key for each entry, the best being the greatest, and whether it is the whole key.

    It is not whole where the league has a tie-break that is not counted here.
    """
    counted = counted_fixtures(model, league)[1]
    if league.format == "knockout":
        keys = {entry: (_progress(entry, counted),) for entry in rows}
    else:
        keys = {entry: (row["points"],) for entry, row in rows.items()}
    for name in league.tiebreaks:
        if name not in PLAIN_TIEBREAKS:
            return keys, False
        values = {}
        for entry, row in rows.items():
            level = [other for other in rows if keys[other] == keys[entry]]
            values[entry] = {
                "head_to_head": _head_to_head(league, counted, entry, level),
                "difference": row["scored"] - row["conceded"],
                "scored": row["scored"],
                "wins": row["won"],
            }[name]
        keys = {entry: (*key, values[entry]) for entry, key in keys.items()}
    return keys, True


def winner(fixture, result):
    seats = range(len(fixture["entries"]))
    if result.outcome == "played":
        won = [seat for seat in seats if result.places[seat] == 1]
    else:
        won = [s for s in seats if result.outcome in ("bye", "forfeit") and s not in result.absent]
    return fixture["entries"][won[0]] if len(won) == 1 else None


def _progress(entry, counted):
    """Returns the round that an entry reached in a knockout, and a half for taking third place."""
    reached, is_out = 0, False
    for fixture, result in (pair for pair in counted if entry in pair[0]["entries"]):
        has_won = winner(fixture, result) == entry
        if is_out:
            return reached + has_won / 2
        reached, is_out = fixture["round"] + has_won, not has_won
    return reached


def _head_to_head(league, counted, entry, level):
    taken, met = Counter(), defaultdict(set)
    for fixture, result in counted:
        if result.outcome == "played":
            places = result.places
        elif result.outcome == "forfeit" and league.format == "round_robin":
            places = [1 + (seat in result.absent) for seat in (0, 1)]
        else:
            continue
        among = [(e, p) for e, p in zip(fixture["entries"], places, strict=True) if e in level]
        among = [(entry, place) for entry, place in among if place]  # the others were absent
        for own, place in among:
            for other, theirs in (pair for pair in among if pair[0] != own):
                met[own].add(other)
                is_double_forfeit = len(result.absent) == 2
                taken[own] += points_between(league, place + is_double_forfeit, theirs)
    return taken[entry] if all(len(met[one]) == len(level) - 1 for one in level) else 0


def averages(model, league):
    """Returns the boards that each player has played and won."""
    played, won = Counter(), Counter()
    for fixture in league.fixtures.values():
        for board in result_of(model, fixture).boards:
            for side, players in enumerate([] if board.get("absent") else board["players"]):
                played.update(map(model.now, players))
                won.update(map(model.now, players) if won_by(board) == side else ())
    return {player: (count, won[player]) for player, count in played.items()}


def rated_matches(model, league):
    """Yields, for each match that must be in the ratings, its players with their totals."""
    for fixture in league.fixtures.values():
        result = result_of(model, fixture)
        own = {"players": result.players, "totals": result.players and result.totals}
        for match in filter(None, [own, *result.boards, result.decider]):
            if match.get("totals"):
                sides = zip(match["players"], match["totals"], strict=True)
                yield sorted((model.now(p), t) for side, t in sides if t is not None for p in side)


def series(model, plan, events):
    """Returns each player's points from a series' closed evenings."""
    awards = defaultdict(list)
    for league in events:
        came = _those_who_came(model, league)
        places = {row["entry"]: row["place"] for row in league.table if row["entry"] in came}
        for entry, place in places.items():
            above = sum(other < place for other in places.values())
            level = sum(other == place for other in places.values())
            for player in league.players([entry]):
                awards[player].append(Fraction(sum(plan["points"][above : above + level]), level))
    return {who: sum(sorted(own, reverse=True)[: plan["best"]]) for who, own in awards.items()}


def _those_who_came(model, league):
    """A win that the service gave, such as a bye, counts only for somebody who missed nothing."""
    seen, given, missed = set(), set(), set(league.withdrawn)
    for fixture, result in counted_fixtures(model, league)[1]:
        absent = {fixture["entries"][seat] for seat in result.absent}
        missed |= absent
        if result.outcome in ("played", "forfeit", "bye"):
            (seen if result.sender else given).update(set(fixture["entries"]) - absent)
    return seen | (given - missed)
