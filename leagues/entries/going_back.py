"""The steps that can take a league back to before its beginning, where places are freed again."""

from leagues.entries.places import review_places
from leagues.fixtures import rounds
from leagues.season.season import Season
from leagues.season.status import set_status
from players.models import Account


def undo_round(season: Season, account: Account, number: int, reason: str = "") -> None:
    rounds.undo_round(season, account, number, reason)
    review_places(season.league, account)


def reopen(season: Season, account: Account, reason: str = "") -> None:
    set_status(season, account, "open", reason)
    review_places(season.league, account)
