"""The routes and the schema that belong to no one app."""
