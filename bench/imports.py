"""Importing 2,000 rows and 20,000: python -m bench.imports"""

from importlib import import_module

from bench.scratch import scratch_django

if __name__ == "__main__":
    with scratch_django():
        import_module("bench.imports_measures").main()  # needs Django set up
