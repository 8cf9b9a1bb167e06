"""Clubs' members, leagues, rounds and fixtures."""
