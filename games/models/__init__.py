from games.models.clock import Heartbeat
from games.models.deals import Deal, PreparedWall
from games.models.events import Event
from games.models.matches import UNFINISHED, FinishReason, IdempotencyKey, Kind, Match, Seat, Status
from games.models.ratings import PeriodTotal, RatingChange, RatingState

__all__ = [
    "UNFINISHED",
    "Deal",
    "Event",
    "FinishReason",
    "Heartbeat",
    "IdempotencyKey",
    "Kind",
    "Match",
    "PeriodTotal",
    "PreparedWall",
    "RatingChange",
    "RatingState",
    "Seat",
    "Status",
]
