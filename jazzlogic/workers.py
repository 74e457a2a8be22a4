"""`map` over worker processes.

Each worker has a pipe of its own, so a death is seen at once and is laid to one item. The standard
library's pools share one pipe: a death breaks the whole pool, or hangs it in mid-message.
"""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any, NoReturn, TypeVar

from jazzlogic.errors import JazzLogicError, WorkerError

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 64  # items for each worker that are read before their turn
_NO_START = (
    "worker processes do not start; a script may have asked for several jobs outside of "
    '`if __name__ == "__main__":`'
)


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(work: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> Iterator[Result]:
    """`map` for a few long jobs, every one of which is needed."""
    if jobs < 1:
        raise JazzLogicError("the number of jobs must be at least 1")
    if min(jobs, len(items)) <= 1:
        return map(work, items)
    return stream(work, items, jobs, _give_up)


def _give_up(_item: object, problem: str) -> NoReturn:
    raise WorkerError(problem)


def stream(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int,
    lost: Callable[[Item, str], Result],
    *,
    backlog: int = 1,
) -> Iterator[Result]:
    """`map`, lazily and in order. `work`, the items and the results must pickle.

    A worker gets `work` once, and holds up to `backlog` items. If it dies, `lost` gives the result
    of the item that it was on, and another worker takes its place.
    """
    pool = _Pool(pickle.dumps(work), jobs, backlog)
    tasks: deque[_Task] = deque()
    fresh = map(_Task, items)
    try:
        while True:
            while len(tasks) < _AHEAD * jobs and pool.has_room() and (task := next(fresh, None)):
                tasks.append(task)
                pool.waiting.append(task)
                pool.hand_out()
            if not tasks:
                return
            pool.collect(timeout=0 if tasks[0].reply else None)
            while tasks and (reply := tasks[0].reply):
                item, (kind, value) = tasks.popleft().item, reply
                if kind == "raised":
                    raise value
                yield lost(item, value) if kind == "lost" else value
    finally:
        for worker in pool.workers:
            worker.stop()


@dataclass(slots=True)
class _Task:
    item: Any
    reply: tuple[str, Any] | None = None  # "returned", "raised" or "lost", and with what


class _Worker:
    def __init__(self) -> None:
        self.tasks: deque[_Task] = deque()
        self.ready = False
        spawn = multiprocessing.get_context("spawn")
        self.pipe, theirs = spawn.Pipe()
        self.process = spawn.Process(target=_serve, args=(theirs,), daemon=True)
        # Ctrl-C is for the parent, and a worker inherits its deafness. The tracker's start, which
        # any process's start brings about, would undo it.
        resource_tracker.ensure_running()
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            self.process.start()
        finally:
            theirs.close()
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def send(self, message: bytes) -> None:
        with suppress(OSError):  # a death shows when the pipe is read
            self.pipe.send_bytes(message)

    def stop(self) -> None:
        if self.process.pid:
            with suppress(OSError):  # it has no group yet, or has gone
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.join()
        self.pipe.close()


class _Pool:
    """Workers start only when there is an item for them."""

    def __init__(self, work: bytes, jobs: int, backlog: int) -> None:
        self.work, self.jobs, self.backlog = work, jobs, backlog
        self.workers: list[_Worker] = []
        self.waiting: deque[_Task] = deque()
        self.false_starts = 0

    def has_room(self) -> bool:
        held = len(self.waiting) + sum(len(worker.tasks) for worker in self.workers)
        return held < self.jobs * self.backlog

    def hand_out(self) -> None:
        while self.waiting:
            ready = (worker for worker in self.workers if worker.ready)
            idlest = min(ready, key=lambda worker: len(worker.tasks), default=None)
            if idlest is None or len(idlest.tasks) >= self.backlog:
                break
            idlest.tasks.append(task := self.waiting.popleft())
            idlest.send(pickle.dumps(task.item))
        starting = sum(not worker.ready for worker in self.workers)
        for _ in range(min(len(self.waiting) - starting, self.jobs - len(self.workers))):
            self.workers.append(_Worker())

    def collect(self, timeout: float | None) -> None:
        """Take a message from each worker that has one."""
        heard = wait([worker.pipe for worker in self.workers], timeout)
        for worker in [worker for worker in self.workers if worker.pipe in heard]:
            try:
                message = worker.pipe.recv_bytes()
            except (EOFError, OSError):
                self._bury(worker)
                continue
            if worker.ready:
                worker.tasks.popleft().reply = pickle.loads(message)
            else:
                worker.ready, self.false_starts = True, 0
                worker.send(self.work)
        self.hand_out()

    def _bury(self, worker: _Worker) -> None:
        worker.stop()
        self.workers.remove(worker)
        self.false_starts += not worker.ready
        if self.false_starts > self.jobs:
            raise WorkerError(_NO_START)
        if worker.tasks:
            status = worker.process.exitcode or 0
            how = f"signal {-status}" if status < 0 else f"status {status}"
            problem = f"a worker process died ({how}); it may have run out of memory"
            worker.tasks.popleft().reply = "lost", problem
            self.waiting.extendleft(reversed(worker.tasks))


def _serve(pipe: "Connection[Any, Any]") -> None:
    inbox: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        """Never leave the parent waiting to write, and never outlive it."""
        try:
            while True:
                inbox.put(pipe.recv_bytes())
        finally:
            os.killpg(os.getpid(), signal.SIGKILL)

    os.setpgid(0, 0)  # so that what it starts, as pyswip does swipl, ends with it
    threading.Thread(target=listen, daemon=True).start()
    with suppress(OSError):  # the parent has gone
        pipe.send("ready")
        work = pickle.loads(inbox.get())
        while True:
            pipe.send(_reply(work, pickle.loads(inbox.get())))


def _reply(work: Callable[[Any], Any], item: Any) -> tuple[str, Any]:
    try:
        return "returned", work(item)
    except Exception as error:
        if not isinstance(error, JazzLogicError):
            error.add_note(traceback.format_exc())
        return "raised", error
