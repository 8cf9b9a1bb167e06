"""The puzzle of the day: the packaged positions, and the answers that players give."""
