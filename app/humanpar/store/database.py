"""Opening the store, and its transactions."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, Self

from sqlalchemy import Connection, insert, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from humanpar.errors import Misconfigured, NoRoom
from humanpar.store import outages
from humanpar.store.batching import Batcher, R, T, Work
from humanpar.store.columns import KEYRINGS
from humanpar.store.engine import connect, database_url, for_writing
from humanpar.store.key_file import create_key_file
from humanpar.store.keyring import Keyring
from humanpar.store.migrating import migrate
from humanpar.store.settings import Settings
from humanpar.store.tables import KeyCheck

KEY_FILE = "keys.json"
CHECK_THE_DATABASE = (
    "Check HUMANPAR_HOME and HUMANPAR_DATABASE_URL, and that the database is running."
)
_CURRENT_KEY = select(KeyCheck.key_id)
# Longer than a worker's beat, whose write keeps the news fresh.
_SECONDS_STILL_FULL = 5


class Store:
    """Opening a store creates it, or brings its schema up to date."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.url = database_url(settings)
        self.engine = connect(self.url)
        self._writer = for_writing(self.engine)
        # The database would make this process's writers wait too, but by sleeping and retrying.
        self._turn = threading.Lock()
        self._batchers: dict[Work[Any, Any], Batcher[Any, Any]] = {}
        self._found_full: tuple[float, str, str] | None = None
        try:
            self.keyring = KEYRINGS[self.engine.dialect] = self._prepare()
        except BaseException:
            self.engine.dispose()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for batcher in list(self._batchers.values()):
            batcher.settle()
        self.engine.dispose()

    @contextmanager
    def begin(self, *, needs_key: bool = True) -> Iterator[Session]:
        """A transaction that may write. It is the only one until it ends, so keep it short."""
        with (
            self._turn,
            self._noting_room(),
            outages.named(),
            Session(self._writer, expire_on_commit=False, info={"store": self}) as db,
            db.begin(),
        ):
            # Read under the write lock, so that no rotation can overtake this transaction.
            self.keyring.writing_with = db.connection().execute(_CURRENT_KEY).scalar_one()
            if needs_key:
                self.keyring.require(self.keyring.writing_with)
            yield db

    def batched(self, work: Work[T, R]) -> Batcher[T, R]:
        """The one that all of this process's callers of `work` share."""
        return self._batchers.get(work) or self._batchers.setdefault(
            work, Batcher(self.begin, work)
        )

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A consistent view, which waits for nobody and keeps no change."""
        self.keyring.refresh()
        with outages.named(), Session(self.engine, info={"store": self}) as db:
            yield db

    def require_room(self) -> None:
        """A full disk can still be read, so this goes by this process's latest writes."""
        if (found := self._found_full) and monotonic() - found[0] < _SECONDS_STILL_FULL:
            raise NoRoom(*found[1:])

    @contextmanager
    def _noting_room(self) -> Iterator[None]:
        try:
            yield
        except NoRoom as error:
            self._found_full = monotonic(), error.cause, error.remedy
            raise

    def _prepare(self) -> Keyring:
        try:
            self.settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._writer.begin() as connection:
                migrate(connection)
                return self._unlock(connection)
        except OSError as error:
            raise Misconfigured(
                f"The data folder {self.settings.home} cannot be used: {error.strerror}.",
                outages.remedy_for(error, "Set HUMANPAR_HOME to a folder that you can write to."),
            ) from error
        except DBAPIError as error:
            reason = str(error.orig).splitlines()[0]
            raise Misconfigured(
                f"The database {self.url} cannot be opened: {reason}.",
                outages.remedy_for(error, CHECK_THE_DATABASE),
            ) from error

    def _unlock(self, connection: Connection) -> Keyring:
        path = self.settings.home / KEY_FILE
        expected = connection.scalar(select(KeyCheck.digest))
        if expected is None:
            create_key_file(path)
        keyring = Keyring(path)
        digest = keyring.digest("key check")
        if expected is None:
            connection.execute(insert(KeyCheck).values(digest=digest, key_id=keyring.writing_with))
        elif digest != expected:
            raise Misconfigured(
                f"The key file {path} belongs to another store.",
                "Put back the keys.json that was made with this database.",
            )
        keyring.require(connection.execute(_CURRENT_KEY).scalar_one())
        return keyring


def store_of(db: Session) -> Store:
    store: Store = db.info["store"]
    return store
