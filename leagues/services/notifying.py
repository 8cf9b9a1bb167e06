"""Telling players of their fixtures, in the transaction that made or moved them."""

from collections.abc import Iterable
from datetime import date
from uuid import UUID

from leagues.formats.results import UNSETTLED, Meeting
from leagues.queries.seasons import Season
from notices.models import Notice
from notices.services.telling import tell
from players.models import Account

# A round robin is drawn whole. Each player's first fixture is pushed, and these many are listed.
MOST_AT_ONCE = 100


def fixtures_changed(
    season: Season,
    fixtures: Iterable[tuple[UUID, Meeting]],
    case: str = "",
    day: date | None = None,
) -> None:
    """`case` chooses the sentence. Byes and results are passed over."""
    to_play = [(pk, m) for pk, m in fixtures if m.outcome in UNSETTLED and m.entries[1:]]
    if not to_play:
        return
    accounts = Account.objects.filter(player__in=season.player_ids(season.entries))
    with_account = set(accounts.values_list("player", flat=True))
    told, notices = season.notified, []
    for pk, meeting in sorted(to_play, key=lambda pair: pair[1].round) if with_account else ():
        for entry in meeting.entries:
            for player in with_account.intersection(season.player_ids([entry])):
                told[player] += 1
                if told[player] <= MOST_AT_ONCE:
                    facts = _facts(season, meeting, entry) | {"case": case, "day": day and str(day)}
                    notice = Notice(player_id=player, type="fixture", fixture=pk, facts=facts)
                    notice.is_quiet = told[player] > 1
                    notices.append(notice)
    tell(notices)


def _facts(season: Season, meeting: Meeting, entry: UUID) -> dict[str, object]:
    opponents = season.player_ids(other for other in meeting.entries if other != entry)
    return {"league": season.league.name, "round": meeting.round, "who": [*map(str, opponents)]}
