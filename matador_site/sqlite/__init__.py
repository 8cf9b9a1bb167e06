"""Django's SQLite backend, made fair between processes."""
