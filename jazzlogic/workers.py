"""Spreading a few long jobs over processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from jazzlogic.errors import JazzLogicError

Item = TypeVar("Item")
Result = TypeVar("Result")

_LOST = (
    "a worker process ended early. It may have run out of memory; or a script asked for several "
    'jobs outside of `if __name__ == "__main__":`'
)


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(work: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> Iterator[Result]:
    """`map`, in order. With several jobs, `work`, the items and the results must pickle."""
    if jobs < 1:
        raise JazzLogicError("the number of jobs must be at least 1")
    if min(jobs, len(items)) <= 1:
        yield from map(work, items)
        return
    others = set(multiprocessing.active_children())
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(jobs, len(items)), spawn, _follow_parent) as pool:
        try:
            for future in [pool.submit(work, item) for item in items]:
                yield future.result()
        except BrokenExecutor:
            raise JazzLogicError(_LOST) from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
