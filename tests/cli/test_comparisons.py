import json
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from humanpar.cli.main import app
from humanpar.errors import HumanParError
from tests.support.command import humanpar
from tests.support.studies import EXAMPLE, people, write_study

ODD_NAME = "[bold]$\\frac$<b>"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def words_in(svg):
    return " ".join(ElementTree.parse(svg).getroot().itertext())


@pytest.fixture
def study(tmp_path):
    areas = "story", "social", "rules", "spatial", "language"
    questions = [f"secret{n},c,lab,{areas[n % 5]}" for n in range(20)]
    scores = [f"secret{n},{ODD_NAME},subject,{100 * (n % 2)}" for n in range(20)]
    for n in range(20):
        scores += [f"secret{n},secret-{p},human,{100 * ((n + p) % 10 > 1)}" for p in range(10)]
    return write_study(
        tmp_path, questions, scores, "simulated: true\npolicy: {min_respondents: 10}"
    )


@pytest.mark.parametrize(("command", "shown"), [("compare", ODD_NAME), ("yardstick", "Confidence")])
def test_tables_plots_and_json_are_labelled_and_name_nobody(study, command, shown):
    table, as_json = (
        run(command, study, "--plot", study / "plot.svg"),
        run(command, study, "--json"),
    )
    for output in (table, words_in(study / "plot.svg")):
        assert shown in output
        assert "(simulated answers)" in output
        assert "secret" not in output
    assert "Person 10" in table
    assert json.loads(as_json)["simulated"]
    assert "secret" not in as_json


def test_subjects_and_a_challenge_can_be_chosen():
    options = "--subject", "calculator", "--challenge", "shopping", "--all-questions", "--json"
    found = json.loads(run("compare", EXAMPLE, *options))
    assert [each["subject"] for each in found["ratings"]] == ["calculator"]
    assert (found["areas"], found["all_questions"]) == (["arithmetic"], True)
    with pytest.raises(HumanParError, match="'shopping'"):
        run("compare", EXAMPLE, "--challenge", "shoping")


@pytest.mark.parametrize(
    ("command", "rows", "says"),
    [
        ("compare", people("q"), "no subjects"),
        ("compare", [*people("q", 20, 0), "q,m,subject,100"], "No question counts"),
        ("yardstick", people("q"), "Nobody could be checked"),
    ],
)
def test_a_thin_study_is_explained(tmp_path, command, rows, says):
    write_study(tmp_path, ["q,c,lab,story"], rows)
    assert says in run(command, tmp_path, "--plot", tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("compare", EXAMPLE, "--subject", "nobody"), "'calculator'"),
        (("compare", EXAMPLE, "--plot", "tree.gif"), ".png"),
        (("yardstick", "no-such-study"), "no-such-study"),
    ],
)
def test_bad_input_exits_2(arguments, says):
    done = humanpar(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr
    assert "Traceback" not in done.stderr
