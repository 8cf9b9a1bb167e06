"""Matches, from the first deal to the leaderboard."""
