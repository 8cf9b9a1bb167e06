"""The building blocks of every route."""
