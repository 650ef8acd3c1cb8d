import pytest

from humanpar.errors import Invalid, TooLarge
from humanpar.files.tables import Table
from humanpar.files.text import MAX_FILE_BYTES, decode, read_file

SAID = [
    ("cp1252", "Zoë Li"),
    ("cp1252", "São Paulo, 5 °C, €29"),
    ("cp1250", "Příliš žluťoučký kůň"),
    ("cp1251", "кошка и собака"),
    ("cp1253", "γάτα και σκύλος"),
    ("cp1254", "Kaşık sıcak olduğu için kapağı açtım"),  # noqa: RUF001
    ("cp1255", "שלום עולם"),
    ("cp1256", "مرحبا بالعالم"),
    ("cp874", "สวัสดีครับ"),
    ("cp932", "これは猫です"),
    (
        "cp932",
        "Aこの絵には猫が三匹いて、そのうち二匹は窓の近くで眠っています。残りは机の上です。",
    ),
    ("gbk", "这是一只猫"),
    ("cp949", "서울대학교"),
    ("cp950", "這是一隻貓"),
]


def table_saying(words):
    rows = (f'q{n},100,"{words if n == 150 else "dog"}"' for n in range(200))
    return "\r\n".join(["question,score,answer", *rows])


@pytest.mark.parametrize(("encoding", "words"), SAID)
def test_one_cell_among_many_shows_the_code_page(encoding, words):
    table = Table("t.csv", table_saying(words).encode(encoding), ("answer",))
    assert {record.text("answer") for record in table} == {"dog", words}
    [warning] = table.warnings
    assert words.split(",")[0][:30] in warning


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-16", "utf-32", "utf-8-sig"])
def test_unicode_is_read_with_or_without_its_mark(encoding):
    assert decode(table_saying("Zoë 猫").encode(encoding)) == table_saying("Zoë 猫")


@pytest.mark.parametrize("first", ["utf-8", "utf-8-sig"])
def test_files_joined_from_two_encodings_are_refused_by_line(first):
    with pytest.raises(Invalid, match="Line 3 is not UTF-8"):
        decode("name\nZoë\n".encode(first) + "José\n".encode("cp1252"))


def test_a_huge_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "scores.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(TooLarge, match=r"scores\.csv is larger than 500 MB"):
        read_file(path)
