"""Telling the user how far re-reading has come. All shards that run in one process share one count."""

import sys
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from pdfassay.runtime.workers import Workers
from pdfassay.text.terminal import plain

SECONDS_BETWEEN_LINES = 5.0


@dataclass
class Progress:
    shards: set[str] = field(default_factory=set)  # those whose pages have been counted
    due: set[str] = field(default_factory=set)  # all that this process will read, as far as is known
    pages: int = 0
    done: int = 0
    worked: int = 0  # of those done, the ones that did not come from the cache
    started: float = 0.0
    shown: float = 0.0
    said: set[str] = field(default_factory=set)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def expect(self, shard: str, pages: int) -> None:
        with self.lock:
            if not self.pages:
                self.started = self.shown = time.monotonic()
            self.shards.add(shard)
            self.pages += pages

    def advance(self, worked: bool) -> None:
        with self.lock:
            self.done, self.worked, now = self.done + 1, self.worked + worked, time.monotonic()
            if self.worked and now - self.shown >= SECONDS_BETWEEN_LINES:
                self.shown = now
                print(self.line(now - self.started), file=sys.stderr, flush=True)

    def line(self, seconds: float) -> str:
        """Documents fall into shards at random, so those counted tell the size of those to come."""
        pages = self.pages * len(self.due | self.shards) // len(self.shards)
        left, about = (pages - self.done) * seconds / self.worked, "about " if pages > self.pages else ""
        return f"OCR: {self.done:,} of {about}{pages:,} pages, about {_duration(left)} left"

    def say_once(self, messages: Iterable[str]) -> None:
        with self.lock:
            for message in set(messages) - self.said:
                self.said.add(message)
                print(plain(message), file=sys.stderr, flush=True)


_by_pool: WeakKeyDictionary[Workers, Progress] = WeakKeyDictionary()


def progress_of(workers: Workers) -> Progress:
    return _by_pool.setdefault(workers, Progress())


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"
