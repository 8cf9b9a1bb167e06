from players.models.accounts import Account, PasswordResetRequest, Token
from players.models.clubs import AnyMember, Club, FormerMember, Membership
from players.models.players import RANKED, Player, RatingTally

__all__ = [
    "RANKED",
    "Account",
    "AnyMember",
    "Club",
    "FormerMember",
    "Membership",
    "PasswordResetRequest",
    "Player",
    "RatingTally",
    "Token",
]
