import pytest

from humanpar.errors import Invalid
from humanpar.protocol.batches import questions_in_archive
from humanpar.protocol.pages import normalise
from tests.support.uploads import drawing, saved, zipped

IMAGE = saved(drawing())


def rubric(answer=1):
    return f'{{"kind": "number", "answer": {answer}}}'


def refusal(files):
    with pytest.raises(Invalid) as error:
        questions_in_archive(zipped(files))
    return error.value.cause


def test_images_meet_their_rubrics_in_natural_order():
    files = {
        "set/sums/q10.png": IMAGE,
        "set/sums/q10.json": rubric(10),
        "set/sums/Q2.JPG": IMAGE,
        "set/sums/q2.YML": rubric(2),
        "q2.v1.png": IMAGE,
        "q2.v1.yaml": rubric(1),
        "README.md": "",
        "set/LICENSE": "",
        "set/sums/q10.txt": "",
    }
    questions = questions_in_archive(zipped(files))
    assert [(q.name, q.path, q.folder, q.rubric_file.rubric.answer) for q in questions] == [
        ("q2.v1", "q2.v1.png", "", 1),
        ("Q2", "set/sums/Q2.JPG", "sums", 2),
        ("q10", "set/sums/q10.png", "sums", 10),
    ]
    assert questions[0].page == normalise(IMAGE)


def test_every_problem_is_told_at_once():
    images = dict.fromkeys(["a.png", "d.png", "d.jpg"], IMAGE) | {"c.png": b"text"}
    cause = refusal(images | {"b/a.yaml": rubric(), "c.yaml": "kind: number", "d.yaml": rubric()})
    assert "a.png has no rubric." in cause
    assert "b/a.yaml has no image." in cause
    assert "c.png: It is not an image" in cause
    assert "c.yaml: 'answer' is missing." in cause
    assert "d.jpg and d.png have the same stem." in cause


def test_problems_past_ten_are_counted():
    cause = refusal({f"q{n}.png": IMAGE for n in range(1, 14)})
    assert cause.endswith("q10.png has no rubric. And 3 more, 13 problems in all.")


def test_an_archive_with_no_questions_is_refused():
    assert "no questions" in refusal({"README": ""})
