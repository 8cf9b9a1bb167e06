from leagues.admin import clubs, competitions, leagues

__all__ = ["clubs", "competitions", "leagues"]
