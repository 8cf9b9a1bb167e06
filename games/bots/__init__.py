"""Computer opponents. Pure: a bot is handed its seat's view, the totals and its randomness."""
