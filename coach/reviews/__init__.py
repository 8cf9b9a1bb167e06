"""Reviews of finished matches, hints, and a player's figures over many reviews.

A web worker asks for thinking (`asking.py`) and reads what is stored (`verdicts.py`). Only the
bots' process thinks (`thinking.py`), since that loads numpy.
"""
