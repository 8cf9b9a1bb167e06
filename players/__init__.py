"""Players, and the accounts and tokens by which they log in."""
