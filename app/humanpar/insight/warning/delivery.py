import threading

from humanpar.store.database import Store


def deliver(store: Store, delivery_id: str, stopping: threading.Event) -> None:
    pass
