from players.models.accounts import Account, Token
from players.models.players import RANKED, Player, RatingTally

__all__ = ["RANKED", "Account", "Player", "RatingTally", "Token"]
