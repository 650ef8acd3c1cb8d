import json

from tests.support.command import humanpar, humanpar_json
from tests.support.shared import ROOT
from tests.support.uploads import drawing, saved, zipped


def test_the_example_sheet_has_each_kind_of_rubric():
    items = humanpar_json("question", "check", ROOT / "examples/sheet-of-keys")["items"]
    assert {item["name"]: (item["page"], item["rubric"]["kind"]) for item in items} == {
        "change": (None, "number"),
        "odd-one": (1, "choice"),
        "seat": (2, "text"),
        "lost-key": (3, "graded"),
    }


def test_a_refusal_still_reports_on_every_file(tmp_path):
    files = {"a.png": saved(drawing()), "keys.csv": "image,key\na,7\nb,8", ".DS_Store": ""}
    (tmp_path / "q.zip").write_bytes(zipped(files))
    done = humanpar("question", "check", "q.zip", "--area", "rules", "--json", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.startswith("Error: keys.csv, row 3: There is no image 'b'.")
    assert [(file["path"], file["outcome"]) for file in json.loads(done.stdout)["files"]] == [
        (".DS_Store", "ignored"),
        ("a.png", "taken"),
        ("keys.csv", "refused"),
    ]
