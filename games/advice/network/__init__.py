"""The value network for the standard game of two, and the search on top of it.

Importing any module here loads numpy, so only the process that thinks may do it.
"""
