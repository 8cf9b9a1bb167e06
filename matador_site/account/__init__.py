"""The parts of an account's life that touch every app."""
