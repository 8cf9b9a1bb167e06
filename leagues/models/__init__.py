from leagues.models.changes import Change
from leagues.models.claims import ClaimCode
from leagues.models.leagues import Entry, League
from leagues.models.rounds import Fixture, Round, Side

__all__ = ["Change", "ClaimCode", "Entry", "Fixture", "League", "Round", "Side"]
