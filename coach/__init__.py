"""Reviews, hints, puzzles and a player's progress. All of them rest on `games.advice`."""
