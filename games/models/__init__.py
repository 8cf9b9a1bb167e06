from games.models.deals import Deal, PreparedWall
from games.models.events import Event
from games.models.matches import FinishReason, IdempotencyKey, Kind, Match, Seat, Status
from games.models.ratings import RatingChange, RatingState

__all__ = [
    "Deal",
    "Event",
    "FinishReason",
    "IdempotencyKey",
    "Kind",
    "Match",
    "PreparedWall",
    "RatingChange",
    "RatingState",
    "Seat",
    "Status",
]
