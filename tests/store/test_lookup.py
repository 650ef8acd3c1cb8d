import pytest
from sqlalchemy import select

from humanpar.errors import NotFound
from humanpar.questions.tables import Question
from humanpar.store.lookup import find, find_all


def test_an_id_with_a_nul_is_not_found(store):
    with store.read() as db:
        with pytest.raises(NotFound):
            find(db, select(Question), "a\x00b")
        with pytest.raises(NotFound):
            find_all(db, select(Question), ["a\x00b"])
