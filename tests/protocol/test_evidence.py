import pytest

from humanpar.protocol.evidence import Result, Row, is_fair_reference, rows_of


def test_a_family_makes_one_row_with_its_smallest_sample():
    results = [
        Result("twins", "story", 100, 75, 30),
        Result("alone", "story", 0, 80, 25),
        Result("twins", "story", 50, 85, 20),
    ]
    assert rows_of(results) == [Row("story", 0.75, 0.8, 20), Row("story", 0, 0.8, 25)]


@pytest.mark.parametrize(
    ("mean", "fair"), [(49.9, False), (50, True), (99.9, True), (100 - 1e-13, False), (100, False)]
)
def test_a_reference_is_from_50_to_just_under_100(mean, fair):
    assert is_fair_reference(mean) is fair
