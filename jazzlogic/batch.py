"""Many charts, in input order, where a bad one costs only itself."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from jazzlogic.analysis.result import Analysis
from jazzlogic.charts import Chart
from jazzlogic.errors import JazzLogicError
from jazzlogic.parser import Parser, attempt, lost

Result = TypeVar("Result")

SECONDS_ALONE = 0.3  # about what starting a worker takes, so a shorter batch has none
_BACKLOG = 8  # charts in a worker's hands, so that it never waits for the next


def analyse_all(
    parser: Parser,
    charts: Iterable[Chart | JazzLogicError],
    finish: Callable[[Analysis], Result],
    *,
    n: int = 1,
    jobs: int = 1,
) -> Iterator[Result | JazzLogicError]:
    """`finish` of each chart's analysis, or its error. Workers run `finish`, so it must pickle."""
    work = partial(attempt, parser, n, finish)
    rest = iter(charts)
    deadline = time.monotonic() + SECONDS_ALONE
    while jobs <= 1 or time.monotonic() < deadline:
        if (chart := next(rest, None)) is None:
            return
        yield work(chart)
    from jazzlogic.workers import stream

    yield from stream(work, rest, jobs, lost, backlog=_BACKLOG)
