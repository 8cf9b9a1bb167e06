"""What every app's API and admin have in common. It knows nothing of players or games."""
