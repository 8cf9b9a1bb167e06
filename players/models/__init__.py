from players.models.accounts import Account, PasswordResetRequest, Token
from players.models.clubs import Club, Membership
from players.models.players import RANKED, Player, RatingTally

__all__ = [
    "RANKED",
    "Account",
    "Club",
    "Membership",
    "PasswordResetRequest",
    "Player",
    "RatingTally",
    "Token",
]
