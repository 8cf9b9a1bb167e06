from leagues.models.changes import Change
from leagues.models.claims import ClaimCode
from leagues.models.competitions import Competition
from leagues.models.extras import Adjustment, Announcement, Run, SignUp, Unsubscribed
from leagues.models.leagues import Entry, League
from leagues.models.rounds import Fixture, Round, Side

__all__ = [
    "Adjustment",
    "Announcement",
    "Change",
    "ClaimCode",
    "Competition",
    "Entry",
    "Fixture",
    "League",
    "Round",
    "Run",
    "Side",
    "SignUp",
    "Unsubscribed",
]
