"""Makes a submission of each card that is stored. The history says who sent it, if it can."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.utils import timezone

SENT = ("card_sent", "card_disputed")


def keep_cards(apps: Any, schema_editor: Any) -> None:
    fixtures = apps.get_model("leagues", "Fixture").objects.exclude(card="")
    submissions = apps.get_model("leagues", "Submission")
    leagues = apps.get_model("leagues", "League").objects
    for league in leagues.filter(pk__in=fixtures.values("round__league")):
        history = defaultdict(list)
        for line in league.changes.filter(action__in=[*SENT, "result"]).order_by("pk"):
            history[line.facts["round"], *line.facts.get("teams", line.players)].append(line)
        own = fixtures.filter(round__league=league).select_related("round")
        rows = []
        for fixture in own.prefetch_related("sides__entry", "boards__seats", "boards__match"):
            sides = [_side(one.entry) for one in sorted(fixture.sides.all(), key=_position)]
            named = [name for side in sides for name in side["players"] or [side["name"]]]
            senders = _senders(history[fixture.round.number, *named])
            for number, is_disputed in enumerate(_cards_of(fixture), start=1):
                line = senders[is_disputed]
                rows.append(
                    submissions(
                        club_id=league.club_id,
                        league=league.pk,
                        round=fixture.round.number,
                        fixture=fixture.pk,
                        number=number,
                        sender_id=line.by_id if line else None,
                        created_at=line.at if line else fixture.played_at or timezone.now(),
                        side=_captains_side(fixture, line, is_disputed),
                        sides=sides,
                        outcome="played",
                        played_at=fixture.played_at,
                        is_replaced=fixture.outcome == "forfeit",
                        **_card(fixture, is_disputed),
                    )
                )
        submissions.objects.bulk_create(rows, batch_size=200)


def _position(side: Any) -> Any:
    return side.position


def _side(entry: Any) -> dict[str, Any]:
    players = [str(pk) for pk in (entry.player_id, entry.partner_id) if pk]
    return {"entry": str(entry.pk), "name": entry.name, "players": players}


def _cards_of(fixture: Any) -> list[bool]:
    """Says of each of its cards, oldest first, whether it is the disputed one."""
    return sorted({board.is_disputed for board in fixture.boards.all()}, reverse=True)


def _senders(history: list[Any]) -> tuple[Any, Any]:
    """Returns the lines that tell of sending its card, and of sending the one that it disputes."""
    latest = disputed = None
    for line in history:
        if line.action == "card_disputed":
            latest, disputed = line, latest
        elif line.action == "card_sent":
            latest = line
        elif "boards" in line.facts and (
            line.facts["boards"] or not line.facts["before"].get("card")
        ):
            latest = line  # It did not merely confirm the card that was there.
    return latest, disputed


def _captains_side(fixture: Any, line: Any, is_disputed: bool) -> Any:
    if fixture.card == "confirmed" and not (line and line.action in SENT):
        return None
    return 1 - fixture.card_side if is_disputed else fixture.card_side


def _card(fixture: Any, is_disputed: bool) -> dict[str, Any]:
    own = [board for board in fixture.boards.all() if board.is_disputed == is_disputed]
    boards = [_line(board) for board in sorted(own, key=lambda board: board.number)]
    winners = [board["won_by"] for board in boards]
    return {"boards": boards, "totals": [winners.count(0), winners.count(1)]}


def _line(board: Any) -> dict[str, Any]:
    totals, won_by = board.totals, board.winner
    if board.in_app:
        first_seats = list(board.match.seats.order_by("number")[:2])
        totals, won_by = [seat.total for seat in first_seats], int(first_seats[0].place != 1)
    elif totals:
        won_by = int(totals[1] > totals[0])
    elif len(board.absent) == 1:
        won_by = 1 - board.absent[0]
    seats = sorted(board.seats.all(), key=lambda seat: seat.pk)
    return {
        "players": [[str(s.player_id) for s in seats if s.side == side] for side in (0, 1)],
        "totals": totals,
        "winner": board.winner,
        "absent": board.absent,
        "won_by": won_by,
        "is_decider": False,
    }


def forget_submissions(apps: Any, schema_editor: Any) -> None:
    apps.get_model("leagues", "Submission").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("leagues", "0013_submissions")]
    operations = [migrations.RunPython(keep_cards, forget_submissions)]
