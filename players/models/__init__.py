from players.models.accounts import Account, PasswordResetRequest, Token
from players.models.players import RANKED, Player, RatingTally

__all__ = ["RANKED", "Account", "PasswordResetRequest", "Player", "RatingTally", "Token"]
