"""Making what was overwritten or deleted really leave SQLite's files."""

import sqlite3
import time
from contextlib import closing

from humanpar.store.database import Store

PATIENCE_SECONDS = 60.0


def scrub(store: Store) -> bool:
    """False if a long read still needs the old bytes. PostgreSQL's files are out of reach."""
    if store.url.get_backend_name() != "sqlite":
        return True
    path = str(store.url.database)
    with closing(sqlite3.connect(path, PATIENCE_SECONDS, isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous=FULL")
        # `secure_delete` wipes a row where it lies, but not the copies left when its page split.
        connection.execute("VACUUM")
        return _empty_the_log(connection)


def _empty_the_log(connection: sqlite3.Connection) -> bool:
    # A checkpoint holds up writers while it waits for readers, so it waits a little at a time.
    connection.execute("PRAGMA busy_timeout=250")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.25)
    return True
