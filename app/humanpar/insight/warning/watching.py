import threading

from humanpar.store.database import Store


def check_warnings(store: Store, entry_id: str, stopping: threading.Event) -> None:
    pass
