from humanpar.protocol.pages import normalise
from tests.support.command import humanpar, humanpar_json
from tests.support.uploads import drawing, saved


def test_preview_writes_the_exact_page(tmp_path):
    content = saved(drawing(size=(60, 40)), "JPEG")
    (tmp_path / "q.jpg").write_bytes(content)
    result = humanpar_json("question", "preview", "q.jpg", "--out", "new/q.png", cwd=tmp_path)
    page = normalise(content)
    assert (tmp_path / "new/q.png").read_bytes() == page.png
    assert result == {"out": "new/q.png", "width": 60, "height": 40, "warnings": [*page.warnings]}


def test_a_bad_image_exits_2_and_writes_nothing(tmp_path):
    (tmp_path / "q.png").write_text("text")
    done = humanpar("question", "preview", "q.png", "--out", "page.png", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.startswith("Error: q.png: It is not an image")
    assert not (tmp_path / "page.png").exists()
