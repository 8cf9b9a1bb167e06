from games.admin import deals, matches

__all__ = ["deals", "matches"]
