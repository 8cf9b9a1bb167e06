"""Each legal move's chance of winning the match, from what one seat can see.

Start at `options.py`. Like the engine, this has no Django and no randomness of its own.
"""
