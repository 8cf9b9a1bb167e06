from leagues.admin import clubs, leagues

__all__ = ["clubs", "leagues"]
