import pytest
from django.utils.html import strip_tags

from games.bots.levels import LEVELS
from games.models import Deal
from tests.support.people import PASSWORD
from tests.support.play import EXAMPLE, WALL, beat, play_steps, start


def words(response):
    assert response.status_code == 200
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def test_the_score_deal_by_deal(anna, boris, admin):
    match = play_steps(start(anna, boris, walls=[WALL] * 2), [anna, boris], EXAMPLE["steps"] * 2)
    page = words(admin.get(f"/admin/games/match/{match['id']}/change/"))
    assert "1 blocked 4 +12 12 12 0 2 blocked 4 +12 24 12 0 Total 24 0" in page
    page = words(admin.get(f"/admin/games/deal/{Deal.objects.get(number=1).pk}/change/"))
    assert "Anna 0-1 0-3 4 pips Boris 1-1 4-6 12 pips" in page


def test_every_level_has_a_name_and_a_seed_stays_hidden(anna, admin):
    for level in LEVELS:
        match = anna.create(anna, {"bot": level}, seed=987_654_321_987)
        page = admin.get(f"/admin/games/match/{match['id']}/change/")
        assert f"Anna · {level.title()} bot" in words(page)
        assert "987654321987" not in page.text
    assert admin.get("/admin/games/match/?seed__gt=5").status_code != 200


def test_search_and_filters(anna, boris, dmitri, admin):
    def count(query):
        return admin.get(f"/admin/{query}").context["cl"].result_count

    match = beat(anna, dmitri)
    start(anna, boris)
    assert count("games/match/?q=anna") == 2
    assert count("games/match/?q=anna+ДМИТ") == count("games/deal/?q=дмит") == 1
    assert count(f"games/match/?q={match['id']}") == count(f"games/deal/?q={match['id'][:8]}") == 1
    assert count("games/match/?status__exact=finished") == 1
    assert count("games/deal/?match__kind__exact=online") == 2
    assert count(f"games/match/?seats__player={boris.id}") == 1
    assert count("players/player/?q=ДМИТРИЙ") == count("players/player/?account=superuser") == 1


def test_nothing_can_be_written_past_the_rules(anna, boris, admin):
    match = start(anna, boris)
    deal = Deal.objects.get().pk
    for path in (f"games/match/{match['id']}", f"games/deal/{deal}", f"players/player/{anna.id}"):
        for page in (f"{path}/change/", f"{path}/delete/"):
            assert admin.post(f"/admin/{page}", {"post": "yes"}).status_code == 403
    assert anna.see(match) == match


@pytest.mark.parametrize(
    "page",
    [
        "players/player/",
        "players/player/{player}/change/",
        "games/match/",
        "games/match/{match}/change/",
    ],
)
def test_a_name_stays_text(anna, boris, admin, page):
    anna.expect(200, "PATCH", "/me/", {"name": "<b>Ann</b>"})
    html = admin.get("/admin/" + page.format(player=anna.id, match=start(anna, boris)["id"])).text
    assert "&lt;b&gt;Ann" in html
    assert "<b>Ann" not in html


def test_a_player_cannot_enter_the_admin(anna, client):
    assert (
        client.post("/admin/login/", {"username": "anna", "password": PASSWORD}).status_code == 200
    )
    assert client.get("/admin/games/match/").status_code == 302
