"""Real processes, stopped in good order in the middle of a trial."""

import threading
from collections import Counter

import pytest

from tests.support.client import eventually
from tests.support.serving import http_client, running
from tests.support.world import RIGHT, World

pytestmark = pytest.mark.slow


def test_a_trial_outlives_its_server_and_no_stored_answer_is_asked_for_again(unused):
    restarted = threading.Event()

    def hang_on_the_third(png):
        if len(endpoint.pages) == 3:
            restarted.wait(60)
        return RIGHT

    with (
        running(unused, "serve", "--port", 0) as (server, first),
        http_client(first["url"]) as http,
    ):
        world = World(http, first["token"])
        endpoint = world.endpoint(hang_on_the_third)
        claim = world.claim(endpoint, concurrency=1)
        trial = world.start_trial(world.challenge(4), claim)
        eventually(lambda: len(endpoint.pages) == 3)
        server.terminate()
        assert server.wait(60) == 0

        with running(unused, "serve", "--port", 0) as (_, second):
            assert second["token"] is None
            restarted.set()
            http.base_url = second["url"]
            world.operator.wait_for(trial, "closed")
            [entry] = world.history(claim)["history"]
        world.close()

    assert (entry["questions"], entry["subject_mean"]) == (4, 100)
    sendings = Counter(endpoint.pages)
    assert [sendings[png] for png in dict.fromkeys(endpoint.pages)] == [1, 1, 2, 1]


def test_a_further_worker_finishes_what_a_stopped_server_left(unused):
    handed_over = threading.Event()
    with (
        running(unused, "serve", "--port", 0) as (server, first),
        http_client(first["url"]) as http,
    ):
        world = World(http, first["token"])
        endpoint = world.endpoint(lambda png: handed_over.wait(60) and RIGHT)
        world.start_trial(world.challenge(2), world.claim(endpoint, concurrency=1))
        eventually(lambda: endpoint.pages)
        server.terminate()
        server.wait(60)
        handed_over.set()
        with running(unused, "worker") as (worker, _):
            eventually(lambda: len(endpoint.pages) == 3)
        world.close()

    assert len(set(endpoint.pages)) == 2
    assert worker.returncode == 0
