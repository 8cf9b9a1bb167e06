"""The Django project: settings, addresses, and the processes that serve them."""
