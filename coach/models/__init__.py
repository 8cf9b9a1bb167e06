from coach.models.hints import Hint
from coach.models.puzzles import Puzzle, PuzzleAnswer
from coach.models.reviews import Review, SeatFigures, Urgency

__all__ = ["Hint", "Puzzle", "PuzzleAnswer", "Review", "SeatFigures", "Urgency"]
