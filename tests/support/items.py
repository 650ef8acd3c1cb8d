"""Study folders for the item analyses. All but the LSAT tables' people are simulated."""

import csv

import numpy as np

from benchmarks.items import Grading, keyed_study
from tests.support.shared import shared
from tests.support.studies import write_study

LSAT6_EASINESS = [2.730, 0.999, 0.240, 1.306, 2.099]
LSAT6_VARIANCE = 0.57
LSAT7_SLOPES = [0.988, 1.081, 1.706, 0.765, 0.736]
LSAT7_INTERCEPTS = [1.856, 0.808, 1.804, 0.486, 1.855]
HOSTILE = "<b>[red]$\\frac$</b>"
WRONG_ANSWER = "marker-7f3e"


def lsat_study(folder, table):
    with shared(f"reference/{table}.csv").open() as file:
        _, *patterns = csv.reader(file)
    people = [pattern for *pattern, times in patterns for _ in range(int(times))]
    scores = [
        f"q{question},p{person},human,{100 * int(right)}"
        for person, pattern in enumerate(people)
        for question, right in enumerate(pattern)
    ]
    return write_study(folder, [f"q{number},c,x,language" for number in range(5)], scores)


def faulty_study(folder):
    """The question HOSTILE has a wrong key. The grader `g0` is harsh, on questions of their own."""
    rng, questions, scores = np.random.default_rng(5), [], []
    for item in keyed_study(rng, 12, 30, "wrong key"):
        name = HOSTILE if item.id == "0" else f"keyed-{item.id}"
        questions.append(f"{name},first,x,arithmetic,,4")
        scores += [
            f"{name},{r.respondent},human,{r.score},,,,{WRONG_ANSWER}{r.text.lower()}"
            for r in item.reference
        ]
    for item in Grading(4, 6, 12, "harsh", 15).draw(rng)[0].items:
        questions.append(f"graded-{item.id},second,x,language")
        scores += [
            f"graded-{item.id},r{person},human,{score:.0f},,,g{grader}"
            for person, response in enumerate(item.reference)
            for grader, score in response.grades.items()
        ]
    return write_study(folder, questions, scores, "simulated: true\nareas: [arithmetic, language]")
