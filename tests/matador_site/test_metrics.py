import os
import signal
from datetime import timedelta

import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from games.models import Match
from tests.support.play import EXAMPLE, WALL, play_steps, start
from tests.support.server import Server, eventually
from tests.support.streams import next_match, streaming


def scrape(http, token):
    answer = http.get("/metrics", headers={"Authorization": f"Bearer {token}"})
    return {
        " ".join([sample.name.removeprefix("matador_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(answer.raise_for_status().text)
        for sample in family.samples
    }


@pytest.mark.any_database
def test_the_workers_counts_are_added_up_and_outlive_them(tmp_path):
    with Server(tmp_path, MATADOR_METRICS_TOKEN="for-prometheus") as server:
        people = server.people(2)
        match = start(*people, walls=[WALL])

        def read():
            return scrape(server.visitor().http, "for-prometheus")

        with streaming(people[0], match) as stream:
            next_match(stream)
            for step in EXAMPLE["steps"][:6]:
                for person in people:  # new connections, which either worker may take
                    person.http = server.visitor().http
                match = play_steps(match, people, [step])
                next_match(stream)
            people[0].refused("GET", "/nothing/")
            seen = read()
            counted = ["moves_total", "move_seconds_bucket +Inf", "news_seconds_count"]
            assert [seen[name] for name in counted] == [6, 6, 6]
            assert (seen["waiters"], seen["answers_total 4xx"], seen["database_up"]) == (1, 1, 1)
            assert seen["move_seconds_sum"] > 0

            for pid in server.web_workers():
                os.kill(pid, signal.SIGKILL)
            eventually(lambda: read()["waiters"] == 0)
        assert read()["moves_total"] == 6


def test_the_worker_s_lag(anna, boris, root, time_machine):
    time_machine.move_to("2027-01-05 18:00Z", tick=False)
    start(anna, boris)
    assert scrape(root.http, root.token)["worker_lag_seconds clocks"] == 0
    Match.objects.update(due_at=timezone.now() - timedelta(seconds=7))
    assert scrape(root.http, root.token)["worker_lag_seconds clocks"] == 7
    Match.objects.update(bot_due_at=timezone.now() - timedelta(seconds=3))
    seen = scrape(root.http, root.token)
    assert [seen[f"worker_lag_seconds {job}"] for job in ("clocks", "bots")] == [0, 3]


@pytest.mark.parametrize("header", ["", "Bearer ", "Bearer guess", "Bearer é"])
@pytest.mark.parametrize("token", ["", "for-prometheus"])
def test_no_guess_opens_them(db, client, settings, token, header):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": header}).status_code == 401
