"""What a move would cost if Matador did nothing: an empty view, and the bare statements."""
