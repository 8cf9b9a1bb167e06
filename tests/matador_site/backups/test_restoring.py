import gzip
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command

from games.models import Deal, Event, Seat
from notices.services.unsubscribing import unsubscribe_link
from players.models import Account
from tests.release.releases import RELEASES
from tests.support.people import PASSWORD, at
from tests.support.play import EXAMPLE, WALL, play_steps, start
from tests.support.server import Server
from tests.support.sheets import add_deals, new_sheet


@pytest.mark.long
def test_a_club_moves_from_sqlite_with_a_match_in_play(tmp_path, database_url):
    old, new, file = (
        Server(tmp_path / "old"),
        Server(tmp_path / "new", database_url),
        tmp_path / "backup",
    )
    old.command("demo")
    reads = ["/leaderboard/", "/clubs/", "/matches/?limit=200&status=finished"]
    with old:
        people = old.people(2)
        match = play_steps(
            start(*people, walls=[WALL], rules={"target": 12}), people, EXAMPLE["steps"][:9]
        )
        leagues = people[0].all("/leagues/")
        assert any(league["boards"] for league in leagues)
        parts = ("entries", "rounds", "standings", "players")
        reads += [f"/leagues/{league['id']}/{part}/" for league in leagues for part in parts]
        before = [people[0].get(path) for path in reads], people[0].events(match)
        assert old.command("backup", file).returncode == 0
    assert file.stat().st_mode & 0o077 == 0

    (cut := tmp_path / "cut").write_bytes(file.read_bytes()[:-200])
    assert "damaged" in new.command("restore", cut).stderr
    assert (restored := new.command("restore", file)).returncode == 0, restored.stderr
    new.port = old.port
    with new:
        assert ([people[0].get(path) for path in reads], people[0].events(match)) == before
        assert play_steps(match, people, EXAMPLE["steps"][9:])["finish_reason"] == "target"
        people = new.people(2)
        people[0].expect(200, "POST", at(start(*people), "resign"))
    assert [new.command(check).returncode for check in ("check_ratings", "verify")] == [0, 0]
    assert new.command("backup", file).returncode == 0
    assert Server(tmp_path / "back").command("restore", file).returncode == 0


def test_what_restore_refuses(db, request, tmp_path):
    with gzip.open(file := tmp_path / "backup", "wt") as later:
        later.write('{"format": "matador-backup-1", "migrations": {"games": "9999_later"}}\n')
    with pytest.raises(CommandError, match="later release"):
        call_command("restore", file)
    request.getfixturevalue("anna")
    call_command("backup", file)
    with pytest.raises(CommandError, match="not empty"):
        call_command("restore", file)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (
            lambda: Deal.objects.filter(ending="blocked").update(points=13),
            "deal 1: its moves give another result",
        ),
        (lambda: Deal.objects.filter(number=2).update(moves="draw\n"), "deal 2: move 1 is illegal"),
        (lambda: Deal.objects.filter(number=2).update(moves="?"), "deal 2: it cannot be read"),
        (lambda: Deal.objects.filter(number=2).update(wall=" ".join(WALL)), "deal 2: its wall"),
        (lambda: Deal.objects.filter(wall="").update(winners=[1]), "deal 1: its pips"),
        (lambda: Seat.objects.update(total=50), "its totals"),
    ],
)
def test_verify_names_a_deal_that_disagrees(anna, boris, capsys, damage, words):
    play_steps(start(anna, boris, walls=[WALL]), [anna, boris], EXAMPLE["steps"])
    add_deals(anna, new_sheet(anna, anna, boris), [4, 12])
    call_command("verify")
    damage()
    with pytest.raises(CommandError):
        call_command("verify")
    assert words in capsys.readouterr().out


def test_a_backup_restores_and_is_its_owner_s_alone(anna, boris, tmp_path):
    play_steps(start(anna, boris, walls=[WALL]), [anna, boris], EXAMPLE["steps"][:3])
    puzzle = anna.get("/puzzles/today/")
    anna.expect(200, "POST", f"/puzzles/{puzzle['id']}/answer/", puzzle["table"]["legal_moves"][0])
    call_command("backup", file := tmp_path / "backup")
    assert Server(tmp_path).migrated().command("restore", file).returncode == 0
    with closing(sqlite3.connect(tmp_path / "data/matador.sqlite3")) as copy:
        assert copy.execute("SELECT moves FROM games_deal").fetchall() == [
            (Deal.objects.get().moves,)
        ]
        answered = "SELECT day FROM coach_puzzleanswer JOIN coach_puzzle ON day = puzzle_id"
        assert copy.execute(answered).fetchall() == [(puzzle["day"],)]
        assert copy.execute("SELECT count(*) FROM games_event").fetchone() == (
            Event.objects.count(),
        )
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.both_databases
def test_a_service_that_was_only_tried_takes_a_backup_once_it_is_stopped(
    anna, tmp_path, database_url
):
    anna.get("/puzzles/today/")
    call_command("backup", file := tmp_path / "backup")
    link = urlsplit(unsubscribe_link(Account.objects.get())).path
    with Server(tmp_path, database_url, DJANGO_SUPERUSER_USERNAME="first") as server:
        first = server.visitor().log_in("first")
        first.get("/puzzles/today/")
        first.http.get("/admin/login/")
        login = {"username": "first", "password": PASSWORD}
        first.http.post(
            "/admin/login/", data={**login, "csrfmiddlewaretoken": first.http.cookies["csrftoken"]}
        )
        assert first.http.get("/admin/").status_code == 200
        assert "the service is running" in server.command("restore", file).stderr
        assert server.stop() == 0
        assert (restored := server.command("restore", file)).returncode == 0, restored.stderr
        server.start()
        assert server.visitor().log_in("anna").id == anna.id
        assert first.refused("GET", "/me/") == "401 authentication_failed"
        assert first.http.get("/admin/").status_code == 302
        assert first.http.post(link).status_code == 200


@pytest.mark.long
def test_a_service_that_was_only_tried_takes_an_earlier_release_s_backup(tmp_path, database_url):
    with Server(tmp_path, database_url, MATADOR_BACKUPS="on") as server:
        assert server.stop() == 0
        restored = server.command("restore", RELEASES[0].folder / "backup.gz")
        assert restored.returncode == 0, restored.stderr
        assert list(tmp_path.glob("data/backups/before-*")) == []
        assert server.processes() == {}
        server.port = 0  # another test's connection may have taken the old one meanwhile
        server.start()
        assert server.visitor().all("/clubs/")


@pytest.mark.any_database
def test_a_restored_feed_outranks_what_was_published_after_the_backup(club, olga, client, tmp_path):
    league = club.league("swiss", "AB")
    (fixture,) = league.pair(1, date="2031-01-07")
    feed = f"{league.path}calendar.ics"
    client.get(feed)
    call_command("backup", file := tmp_path / "backup")
    olga.expect(200, "PATCH", f"/fixtures/{fixture['id']}/", {"venue": "The Plough"})
    assert "SEQUENCE:1" in client.get(feed).text
    assert Server(tmp_path).migrated().command("restore", file).returncode == 0
    with closing(sqlite3.connect(tmp_path / "data/matador.sqlite3")) as copy:
        assert copy.execute("SELECT sequence FROM leagues_eventrevision").fetchone()[0] > 1
