import pytest

pytest.register_assert_rewrite("tests.leagues.random_seasons.invariants")


@pytest.fixture
def club(club):
    """Its organiser is a member, so she may play, and captain a team."""
    club.add(club.organiser)
    return club
