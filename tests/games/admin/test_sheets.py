import pytest

from games.models import Match
from tests.support.forms import match_page
from tests.support.play import beat, start
from tests.support.sheets import add_deals, amend, column, new_sheet, record


@pytest.fixture
def post(admin):
    return lambda match, page, **data: match_page(admin, match, page).send(data)


def test_a_new_sheet_with_the_button_pressed_twice(anna, admin):
    form = {
        "_key": "k",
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
    post(anna.see(match), "result")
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


def test_two_people_do_not_overwrite_each_other(anna, boris, admin):
    seen = add_deals(anna, new_sheet(anna, anna, boris), [4, 12])
    correcting, adding = (match_page(admin, seen, f"deals/{p}") for p in ("1/correct", "2/add"))
    newer = amend(boris, seen, "deals", 1, pips=[4, 13])
    page = correcting.send(left0="4", left1="21", reason="Mine")
    assert ("Somebody changed this match" in page.text, page.value("left1")) == (True, "21")
    assert "Somebody changed this match" in adding.send(left0="1", left1="2").text
    assert boris.see(seen) == newer
    assert page.save().messages == ["Corrected deal 1 from 4 : 13 to 4 : 21"]


def test_time_is_called_and_taken_back_with_no_tick(anna, boris, root, post):
    match = add_deals(root, new_sheet(root, anna, boris), [4, 12])
    assert post(match, "result").messages == ["Ended the match at 12 : 0, when time was called"]
    assert post(match, "result", reason="Too soon").messages == ["Reopened the match at 12 : 0"]
    assert anna.see(match)["status"] == "playing"


def test_a_correction_that_changes_nothing_is_not_called_saved(anna, boris, root, post):
    match = record(root, [anna, boris], [101, 3])
    assert "Nothing was saved" in post(match, "result", reason="Oops").text


def test_a_voided_match_is_restored_as_it_was(anna, boris, root, post):
    matches = [
        beat(anna, boris),
        record(root, [anna, boris], [40, 30], stopped=True),
        record(anna, [anna, boris], [101, 0]),
        add_deals(anna, new_sheet(anna, anna, boris), [4, 12]),
    ]
    for match in matches:
        before = anna.see(match), anna.all("/leaderboard/")
        post(match, "void", reason="Slip")
        assert anna.events(match)[-1].keys() == {"number", "type", "at", "seat", "reason"}
        assert "Restored the match" in post(match, "restore", reason="Slip").messages[0]
        after = {**anna.see(match), "version": before[0]["version"]}, anna.all("/leaderboard/")
        assert after == before


def test_a_match_whose_tiles_were_revealed_stays_void(anna, boris, admin, post):
    match = start(anna, boris)
    assert "cannot be taken up again" in match_page(admin, match, "void").text
    post(match, "void", reason="Abandoned")
    assert "not a voided one that can be restored" in match_page(admin, match, "restore").text


def test_the_picker_tells_namesakes_apart(anna, admin):
    found = admin.get(
        "/admin/autocomplete/?app_label=games&model_name=seat&field_name=player&term=ANN"
    ).json()
    assert found["results"] == [{"id": anna.id, "text": "Anna (anna)"}]
