"""What must hold through any outage of the store, whatever its cause."""

import html
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.faults.campaign import LANES, PATIENCE
from tests.support.client import User, eventually
from tests.support.serving import http_client

TAKEOVER_SECONDS = 5


def play_through(work, outage, cause, meanwhile=lambda: None):
    """One outage while subjects are asked, and one while graders grade. People answer in both.

    One subject replies during the first, and the other only after it.
    """
    work.checks_each_request = False
    is_down, is_back, is_grading, is_down_again = (threading.Event() for _ in range(4))
    asked, waiting = [], []

    def at(moment, subject=None):
        if moment == "question":
            asked.append(subject)
            if asked.count(subject) > 2:
                waiting.append(subject)
                (is_back if subject else is_down).wait(PATIENCE)
        if moment == "grade" and len(work.graded) > 3:
            is_grading.set()
        if moment == "last grade":
            is_down_again.wait(PATIENCE)

    work.at = at
    respondent = work.world.join(work.respondents)
    with ThreadPoolExecutor(1) as pool, work.people_answering():
        trial_id = work.start_trial()
        graders = work.graders_for(trial_id)
        eventually(lambda: len(waiting) == 2 * LANES and work.told)
        work.stored()
        with outage():
            is_down.set()
            # Long enough for every heartbeat and turn to lapse.
            time.sleep(TAKEOVER_SECONDS + 1)
            for url in work.fleet.urls:
                _check_the_replies(url, work, respondent, cause)
            meanwhile()
            assert work.fleet.are_all_alive()
        _wait_until_ready(work)
        # Time for a worker to take the others for dead, if it were going to.
        time.sleep(2)
        is_back.set()
        work.wait_for(trial_id, "grading")

        grading = pool.submit(work.grade, graders)
        assert is_grading.wait(PATIENCE)
        with outage():
            is_down_again.set()
            time.sleep(1)
        grading.result()
        _wait_until_ready(work)
        work.wait_for(trial_id, "closed")

    work.check_that_nothing_was_lost_or_repeated()
    assert set(work.asked.values()) == {1}
    assert work.fleet.are_all_alive()


def _wait_until_ready(work):
    for url in work.fleet.urls:
        with http_client(url) as http:
            eventually(lambda: http.get("/readyz").is_success, seconds=PATIENCE)


def _check_the_replies(url, work, respondent, cause):
    with http_client(url) as http:
        operator = User(http, work.world.operator.token)
        problems = [
            operator.send("POST", "/organisations", json={"name": "Too soon"}),
            operator.holding(respondent.token).send("POST", "/places/next"),
            eventually(lambda: http.get("/readyz"), lambda reply: reply.is_error),
        ]
        http.cookies.set("humanpar_participant", respondent.token)
        page = http.get("/study/any/questions")
    for reply in (*problems, page):
        assert (reply.status_code, reply.headers.get("retry-after")) == (503, "5"), reply.text
    for reply in problems:
        assert reply.headers["content-type"] == "application/problem+json"
        assert reply.json()["cause"] == cause
        assert "operator must" in reply.json()["remedy"]
    assert page.headers["content-type"].startswith("text/html")
    assert cause in html.unescape(page.text)


def check_the_error(done, words):
    assert done.returncode == 2, done.stderr
    assert done.stderr.splitlines()[-1].startswith("Error: ")
    assert words in done.stderr
    assert "Traceback" not in done.stderr
