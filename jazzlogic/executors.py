"""`map` on a caller's executor, whose own `map` would read all of its input at once."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from itertools import islice
from typing import TypeVar

from jazzlogic.errors import WorkerError

Item = TypeVar("Item")
Result = TypeVar("Result")

CHUNK = 16  # items in a task, which carries its own copy of the function


def map_on(
    executor: Executor,
    work: Callable[[Item], Result],
    items: Iterable[Item],
    lost: Callable[[Item, str], Result],
    tasks: int,
) -> Iterator[Result]:
    """Results in order, with up to `tasks` submitted at a time.

    If a task fails, its items are tried one by one, and `lost` answers for those that fail again.
    """
    pending: deque[tuple[list[Item], Future[list[Result]]]] = deque()
    rest = iter(items)
    try:
        while True:
            while len(pending) < tasks and (chunk := list(islice(rest, CHUNK))):
                pending.append((chunk, executor.submit(_each, work, chunk)))
            if not pending:
                return
            chunk, future = pending.popleft()
            fault = future.exception()
            if fault is None:
                yield from future.result()
            elif isinstance(fault, BrokenExecutor):
                raise fault
            elif len(chunk) == 1:
                yield lost(chunk[0], f"the executor lost this task: {fault!r}")
            else:
                pending.extendleft(
                    ([item], executor.submit(_each, work, [item])) for item in reversed(chunk)
                )
    except (BrokenExecutor, CancelledError) as fault:
        raise WorkerError(f"the executor has stopped working: {fault!r}") from fault
    finally:
        for _, future in pending:
            future.cancel()


def _each(work: Callable[[Item], Result], chunk: list[Item]) -> list[Result]:
    return [work(item) for item in chunk]
