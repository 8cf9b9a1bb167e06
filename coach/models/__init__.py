from coach.models.puzzles import Puzzle, PuzzleAnswer

__all__ = ["Puzzle", "PuzzleAnswer"]
