import pytest
from axes.models import AccessAttempt

from matador_site import environment
from players.models import Player
from players.names import WordFilter
from tests.support.direct import person
from tests.support.people import PASSWORD


def test_a_new_username_needs_the_password_and_is_all_or_nothing(anna, boris):
    before, new = anna.get("/me/"), {"username": "anya", "password": PASSWORD}
    for body, expected in [
        ({"username": "anya"}, "400 required password"),
        ({"password": PASSWORD}, "400 invalid password"),
        (new | {"password": "wrong"}, "400 wrong_password password"),
        (new | {"username": "BORIS", "name": "Anya"}, "400 username_taken username"),
        (new | {"name": " "}, "400 invalid name"),
        ({"language": "fr"}, "400 invalid_choice language"),
        ({"mail": ["spam"]}, "400 invalid_choice mail.0"),
    ]:
        assert anna.refused("PATCH", "/me/", body) == expected
    assert anna.get("/me/") == before
    assert anna.change(**new)["username"] == "anya"
    assert [found["id"] for found in boris.all("/players/", search="anya")] == [anna.id]
    assert person().log_in("ANYA").id == anna.id


def test_the_language_is_at_first_the_request_s(db):
    russian = person(HTTP_ACCEPT_LANGUAGE="ru")
    assert russian.register("vera").get("/me/")["language"] == "ru"
    assert russian.launch().get("/me/")["name"].startswith("Игрок ")


def test_devices_are_listed_and_logged_out(anna, boris):
    person().expect(204, "OPTIONS", "/tokens/")
    tablet = person().log_in("anna")
    mine, other = anna.all("/tokens/")
    assert (mine["current"], other["current"]) == (True, False)
    for who, device in [(boris, other["id"]), (anna, "x"), (anna, "9" * 30)]:
        assert who.refused("DELETE", f"/tokens/{device}/") == "404 not_found"
    anna.expect(204, "DELETE", f"/tokens/{other['id']}/")
    assert tablet.refused("GET", "/me/") == "401 authentication_failed"
    assert anna.all("/tokens/") == [mine]


@pytest.mark.parametrize("name", ["\u3164", "\u115f\u1160", "\uffa0 ", "\u2800", "\u200b\u20dd"])
def test_a_name_must_be_visible(anna, visitor, name):
    assert anna.refused("PATCH", "/me/", {"name": name}) == "400 invalid name"
    body = {"username": name, "password": PASSWORD, "name": "Vera"}
    assert visitor.refused("POST", "/players/", body) == "400 invalid username"


@pytest.mark.parametrize(
    ("name", "is_caught"),
    [
        *((name, True) for name in ["ASS", "big_ass99", "BigAss", "a\u200bss", "Áss", "ａｓｓ"]),
        *((name, True) for name in ["Ёлкины", "Di  Cheats!", "xxdarnxx"]),
        *((name, False) for name in ["Cassandra", "Di", "Метёлкин", "Bass"]),
    ],
)
def test_banned_words_are_whole_words(name, is_caught):
    assert WordFilter(["ass", "елкин*", "di cheats", "*darn*", "*"]).catches(name) is is_caught


def test_no_new_name_has_a_banned_word_and_stored_ones_stay(
    anna, newcomer, club, settings, tmp_path
):
    anna.change(name="Rotten Anna")
    (file := tmp_path / "words").write_text("\ufeff# Anna\r\n\r\n rotten # fruit\r\n")
    settings.BANNED_WORDS = environment.lines_of_file(str(file))
    bad = {"username": "rotten", "password": PASSWORD}
    sheet = {"kind": "sheet", "seats": [{"player": anna.id}, {"name": "Rotten"}]}
    for attr, who, *request in [
        ("username", person(), "POST", "/players/", bad),
        ("name", person(), "POST", "/players/", bad | {"username": "x", "name": "Rotten"}),
        ("name", person(), "POST", "/anonymous-accounts/", {"name": "Rotten"}),
        ("username", newcomer, "POST", "/me/login/", bad),
        ("username", anna, "PATCH", "/me/", bad),
        ("name", anna, "PATCH", "/me/", {"name": "Rotten"}),
        ("seats.1.name", anna, "POST", "/matches/", sheet),
        ("name", club.organiser, "POST", club.members, {"name": "Rotten"}),
    ]:
        assert who.refused(*request) == f"400 name_not_allowed {attr}"
    assert (
        anna.change(name="Rotten Anna", username="anya", password=PASSWORD)["name"] == "Rotten Anna"
    )
    assert anna.change(name="Anna")["name"] == "Anna"


def test_the_terms_are_linked(visitor, client, settings):
    assert "Terms" not in client.get("/play/").text
    settings.TERMS_URL, settings.PRIVACY_URL = "https://example.org/t", "https://example.org/p"
    site = visitor.get("/site/")
    assert (site["terms_url"], site["privacy_url"]) == (settings.TERMS_URL, settings.PRIVACY_URL)
    for url in (settings.TERMS_URL, settings.PRIVACY_URL):
        assert [client.get(path).text.count(url) for path in ("/play/", "/rules/")] == [1, 1]


def test_a_stored_invisible_name_stands_in_nobody_s_way(anna):
    Player.objects.filter(pk=anna.id).update(name="\u3164")
    assert anna.change(name="\u3164", username="anya", password=PASSWORD)["username"] == "anya"


def test_wrong_passwords_do_not_keep_an_old_username(anna, visitor):
    visitor.send("POST", "/tokens/", {"username": "anna", "password": "wrong"})
    anna.change(username="anya", password=PASSWORD)
    assert not AccessAttempt.objects.exists()
