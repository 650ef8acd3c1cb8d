import json
import sys
from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from humanpar.cli.main import main
from humanpar.client import Client, _connection
from tests.client.proxy import TOKEN, Proxy


@pytest.fixture(autouse=True)
def _no_real_service(monkeypatch):
    monkeypatch.delenv("HUMANPAR_URL", raising=False)
    monkeypatch.delenv("HUMANPAR_TOKEN", raising=False)
    monkeypatch.setattr(_connection, "FIRST_PAUSE", 0)


@pytest.fixture
def proxy():
    with Proxy() as proxy:
        yield proxy


@pytest.fixture
def client(proxy):
    with Client(proxy.url, TOKEN) as client:
        yield client


@pytest.fixture
def client_of():
    """Makes a client for a user of the real service."""
    with ExitStack() as stack:
        yield lambda user, url=None: stack.enter_context(
            Client(url or str(user.http.base_url), user.token)
        )


@dataclass
class Done:
    status: int
    out: str
    err: str


class Remote:
    """Runs `humanpar remote` as a user, in this process. Only `words` is split at spaces."""

    def __init__(self, monkeypatch, capsys):
        self._patch, self._capsys = monkeypatch, capsys
        monkeypatch.setenv("COLUMNS", "80")

    def run(self, user, words, *more):
        if user:
            self._patch.setenv("HUMANPAR_URL", str(user.http.base_url))
            self._patch.setenv("HUMANPAR_TOKEN", user.token)
        self._patch.setattr(sys, "argv", ["humanpar", "remote", *words.split(), *map(str, more)])
        self._capsys.readouterr()
        with pytest.raises(SystemExit) as exit_:
            main()
        return Done(exit_.value.code, *self._capsys.readouterr())

    def __call__(self, *command):
        done = self.run(*command)
        assert done.status == 0, done.err
        return done.out

    def json(self, *command):
        return json.loads(self(*command, "--json"))

    def refused(self, *command):
        done = self.run(*command, "--json")
        assert (done.status, done.out) == (2, "")
        return done.err


@pytest.fixture
def remote(monkeypatch, capsys):
    return Remote(monkeypatch, capsys)
