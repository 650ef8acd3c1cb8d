"""Counting what each caller has spent in a minute, in bounded memory.

The `limits` library's memory store has no bound on its keys, and scans them all on a new thread
after each hit.
"""

import math
import threading
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field
from time import monotonic

WINDOW_SECONDS = 60
MOST_CALLERS = 10_000


@dataclass(slots=True)
class _Window:
    ends: float
    spent: float = 0
    seen: set[int] = field(default_factory=set)


class Allowance:
    """A caller's minute starts when it first spends. Beyond the bound, the oldest is forgotten."""

    def __init__(self, per_minute: float) -> None:
        self.per_minute = per_minute
        # By hash, since a key can hold a secret, or be as long as its sender likes.
        self._windows: OrderedDict[int, _Window] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._windows)

    def wait(self, caller: Hashable) -> int:
        """Seconds until the caller may spend again, or 0."""
        window = self._windows.get(hash(caller))
        if window is None or window.spent < self.per_minute:
            return 0
        # Rounding can leave a hair over a minute, and clients do not wait for longer than one.
        return min(max(math.ceil(window.ends - monotonic()), 0), WINDOW_SECONDS)

    def spend(self, caller: Hashable, amount: float = 1) -> None:
        with self._lock:
            self._window(caller).spent += amount

    def spend_once(self, caller: Hashable, on: Hashable) -> int:
        """Repeats are free. Returns the wait, if this is new and nothing is left."""
        with self._lock:
            window = self._window(caller)
            if hash(on) in window.seen:
                return 0
            if window.spent >= self.per_minute:
                return self.wait(caller)
            window.seen.add(hash(on))
            window.spent += 1
            return 0

    def _window(self, caller: Hashable) -> _Window:
        now, windows = monotonic(), self._windows
        while windows and next(iter(windows.values())).ends <= now:
            windows.popitem(last=False)
        if (key := hash(caller)) not in windows:
            if len(windows) >= MOST_CALLERS:
                windows.popitem(last=False)
            windows[key] = _Window(now + WINDOW_SECONDS)
        return windows[key]
