import pytest

from games.models import Match
from tests.support.sheets import add_deals, amend, column, new_sheet, record


@pytest.fixture
def post(admin):
    def post(match, page, **data):
        return admin.post(
            f"/admin/games/match/{match['id']}/{page}/", {"version": match["version"], **data}
        )

    return post


def test_a_new_sheet_with_the_button_pressed_twice(anna, admin):
    form = {
        "key": "k",
        "seats.0.player": anna.id,
        "seats.2.name": "Vera",
        "rules.preset": "classic",
        "rules.teams": "True",
    }
    assert "Partners need a table of four" in admin.post("/admin/games/match/add/", form).text
    form.update({"rules.teams": "False", "rules.ends": "1", "played_at": "2026-03-01T19:30"})
    assert [admin.post("/admin/games/match/add/", form).status_code for _ in range(2)] == [302, 302]
    match = anna.see({"id": str(Match.objects.get().pk)})
    assert (column(match, "name"), match["rules"]["ends"], match["rules"]["target"]) == (
        ["Anna", "Vera"],
        1,
        100,
    )


def test_deal_by_deal_with_a_correction_and_its_history(anna, boris, root, admin, post):
    match = new_sheet(root, anna, boris)
    assert "there twice" in post(match, "deals/1/add", left0="1-2", left1="2-1").text
    post(match, "deals/1/add", left0="0-1, 0-3", left1="1-1 4-6")
    post(match, "deals/2/add", left0="0", left1="95")
    assert anna.get("/me/")["wins"] == 1
    assert "required" in post(anna.see(match), "deals/2/correct", left0="95", left1="0").text
    post(anna.see(match), "deals/2/correct", left0="95", left1="0", reason="<i>Swapped</i>")
    assert column(anna.see(match), "total") == [12, 95]
    post(anna.see(match), "deals/2/strike", reason="Replayed")
    post(anna.see(match), "result", stopped="on")
    assert anna.see(match)["finish_reason"] == "stopped"
    post(anna.see(match), "void", reason="Practice")
    page = admin.get(f"/admin/games/match/{match['id']}/change/").text
    for words in (
        "Corrected deal 2 from 0 : 95 to 95 : 0",
        "&lt;i&gt;Swapped",
        "Struck out deal 2",
        "when time was called",
        "Voided",
    ):
        assert words in page


def test_a_final_score_and_a_confirmation(anna, boris, root, post):
    match = new_sheet(root, anna, boris)
    assert "No side has reached 101" in post(match, "result", total0=100, total1=3).text
    post(match, "result", total0=101, total1=3)
    post(record(anna, [anna, boris], [101, 0]), "confirm")
    assert anna.get("/me/")["wins"] == 2


def test_two_people_do_not_overwrite_each_other(anna, boris, post):
    seen = add_deals(anna, new_sheet(anna, anna, boris), [4, 12])
    newer = amend(boris, seen, "deals", 1, pips=[4, 13])
    page = post(seen, "deals/1/correct", left0="4", left1="21", reason="Mine")
    assert "Somebody changed this match" in page.text
    assert 'value="21"' in page.text
    assert page.context["form"]["version"].value() == newer["version"]
    assert "The next deal is number 2" in post(seen, "deals/1/add", left0="1", left1="2").text
    assert boris.see(seen) == newer


def test_the_picker_tells_namesakes_apart(anna, admin):
    found = admin.get(
        "/admin/autocomplete/?app_label=games&model_name=seat&field_name=player&term=ANN"
    ).json()
    assert found["results"] == [{"id": anna.id, "text": "Anna (anna)"}]
