"""Closing a league, and reopening it."""

from django.utils import timezone

from leagues.models import League, Run
from leagues.season.history import note
from leagues.season.locks import desk_step
from leagues.season.next_steps import require_results
from leagues.season.season import Season
from leagues.season.time_zones import catch_up_with_club
from players.models import Account


@desk_step(even_if_closed=True)
def set_status(season: Season, account: Account, status: str, reason: str = "") -> League:
    league = season.league
    if status == "closed":
        require_results(season, season.fixtures)
    if league.status != status:
        league.status, league.closed_at = status, timezone.now() if status == "closed" else None
        Run.objects.filter(league=league).delete()
        league.save()
        league.entries.filter(captain__deleted=True).update(captain=None)  # kept while closed
        note(league, account, "reopened" if league.is_open else "closed", why=reason)
        if league.is_open:
            catch_up_with_club(season, account)
    return league
