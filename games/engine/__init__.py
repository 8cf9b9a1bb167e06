"""The rules of Matador: immutable values, with no Django, no I/O and no randomness of its own."""
