"""Telling players what has happened: in a list, by push, through a webhook and by mail."""
