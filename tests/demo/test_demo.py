import pytest

from humanpar.demo import reader
from tests.support.command import humanpar_json

pytestmark = pytest.mark.slow


@pytest.mark.skipif(not reader.available(), reason="it needs the demo extra")
def test_the_demo_tells_its_three_subjects_apart(tmp_path):
    result = humanpar_json("demo", "--no-serve", HUMANPAR_HOME=tmp_path)

    subjects = {each["subject"]: each for each in result["subjects"]}
    lookup, person = subjects["lookup"], subjects["simulated-person"]
    assert [area["subject_mean"] for area in lookup["baseline"]] == [100, 100, 100]
    assert lookup["prior"] == 0.001
    assert lookup["confidence"] < 1e-6
    by_area = {area["area"]: area["subject_mean"] for area in subjects["reader"]["areas"]}
    assert by_area.pop("arithmetic") >= 80
    assert max(by_area.values()) <= 40
    assert person["confidence"] > person["prior"] > 0.1
    for subject in subjects.values():
        assert len({entry["challenger"] for entry in subject["history"]}) == 3
        assert all("simulated" in entry["caveats"] for entry in subject["history"])
    assert result["home"] == str(tmp_path)

    humanpar_json("audit", "export", "--out", tmp_path / "bundle.zip", HUMANPAR_HOME=tmp_path)
    audited = humanpar_json("audit", "verify", tmp_path / "bundle.zip")["claims"]
    assert {each["subject"]: each["confidence"] for each in audited} == pytest.approx(
        {name: each["confidence"] for name, each in subjects.items()}, rel=1e-9, abs=0
    )
