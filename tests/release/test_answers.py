import pytest

from tests.release.answers import differences, promised

pytestmark = pytest.mark.any_database


def test_an_answer_may_gain_fields():
    assert not list(differences({"rows": [{"a": 1}]}, {"rows": [{"a": 1, "b": 2}], "c": 3}))


@pytest.mark.parametrize("rows", [[2, 1], [1], [1, 2, 3], [True, 2], [1.0, 2], None])
def test_nothing_else_may_differ(rows):
    assert list(differences({"rows": [1, 2]}, {"rows": rows}))


def test_a_null_field_may_not_go():
    assert list(differences({"next": None}, {})) == [".next is gone"]


def test_only_accented_names_may_move_among_the_players():
    def listed(*names):
        return promised("/players/?limit=200", {"results": [{"id": n, "name": n} for n in names]})

    assert listed("Anna", "Zoe", "Émile") == listed("Anna", "Émile", "Zoe")
    assert listed("Anna", "Zoe", "Émile") != listed("Zoe", "Anna", "Émile")


def test_my_fixtures_may_move_only_within_a_round():
    def listed(*ids):
        return promised("/me/fixtures/", {"results": [{"id": i, "round": i[0]} for i in ids]})

    assert listed("1a", "1b", "2a") == listed("1b", "1a", "2a") != listed("2a", "1a", "1b")
