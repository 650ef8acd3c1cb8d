import threading

from humanpar.store.database import Store


def fit_profile(store: Store, claim_id: str, stopping: threading.Event) -> None:
    pass
