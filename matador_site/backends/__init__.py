"""Django's database backends, adjusted for this service."""
