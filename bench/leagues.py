"""Pairing a competition and a Swiss, and reading a table: python -m bench.leagues"""

from importlib import import_module

from bench.scratch import scratch_django

if __name__ == "__main__":
    with scratch_django():
        import_module("bench.leagues_measures").main()  # needs Django set up
