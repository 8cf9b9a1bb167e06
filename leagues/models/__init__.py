from leagues.models.changes import Change
from leagues.models.leagues import Entry, League
from leagues.models.rounds import Fixture, Round, Side

__all__ = ["Change", "Entry", "Fixture", "League", "Round", "Side"]
