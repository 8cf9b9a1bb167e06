import io

from django.core.management import call_command

from tests.support.direct import person
from tests.support.people import PASSWORD
from tests.support.play import WALL, beat, start
from tests.support.sheets import column, new_sheet, record


def test_the_export_has_my_data_and_no_secret(anna, boris):
    anna.expect(200, "PATCH", "/me/", {"email": "anna@example.org"})
    person("203.0.113.9").send("POST", "/tokens/", {"username": "anna", "password": "wrong"})
    playing = start(anna, boris, walls=[WALL], unlisted=True)
    export = anna.get("/me/export/")
    assert (export["player"], len(export["devices"])) == (anna.get("/me/"), 1)
    assert export["failed_logins"][0]["address"] == "203.0.113.9"
    assert export["matches"] == [{"match": playing, "events": anna.events(playing)}]
    assert not [secret for secret in ("'2-3'", "'0-0'", anna.token, "md5") if secret in str(export)]
    beat(anna, boris)
    assert anna.get("/me/export/")["rating_history"] == anna.all(f"/players/{anna.id}/history/")


def test_deletion(boris, root, visitor, settings):
    settings.CAN_SEND_MAIL = True
    leaver = person().register("zinaida", name="Zinaida Leaver", email="zinaida@example.org")
    won, playing = beat(leaver, boris), start(leaver, boris)
    others = [
        boris.create(boris, leaver),
        new_sheet(boris, boris, leaver),
        record(boris, [boris, leaver], [101, 0]),
    ]
    person("203.0.113.9").send("POST", "/tokens/", {"username": "zinaida", "password": "wrong"})
    visitor.expect(204, "POST", "/password-resets/", {"email": "zinaida@example.org"})

    assert (
        leaver.refused("POST", "/me/delete/", {"password": "wrong"})
        == "400 wrong_password password"
    )
    leaver.expect(204, "POST", "/me/delete/", {"password": PASSWORD})

    assert leaver.refused("GET", "/me/") == "401 authentication_failed"
    assert column(boris.see(playing), "place") == [2, 1]
    assert [boris.see(match)["status"] for match in others] == ["cancelled"] * 3
    assert column(boris.see(won), "name") == ["Deleted player", "Boris"]
    assert [(row["rank"], row["name"], row["matches"]) for row in boris.all("/leaderboard/")] == [
        (1, "Boris", 2)
    ]
    gone = boris.get(f"/players/{leaver.id}/")
    assert (gone["deleted"], gone["username"], gone["rank"]) == (True, None, None)
    everything = io.StringIO()
    call_command("dumpdata", stdout=everything)
    assert "Boris" in everything.getvalue()
    assert "zinaida" not in everything.getvalue().lower()
    assert person().register("zinaida").id != leaver.id
