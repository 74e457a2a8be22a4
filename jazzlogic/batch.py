"""Many charts, in input order, where a bad one costs only itself."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from jazzlogic.analysis.result import Analysis
from jazzlogic.charts import Chart
from jazzlogic.errors import JazzLogicError
from jazzlogic.parser import Parser

Result = TypeVar("Result")


def analyse_all(
    parser: Parser,
    charts: Iterable[Chart | JazzLogicError],
    finish: Callable[[Analysis], Result],
    *,
    n: int = 1,
    jobs: int = 1,
) -> Iterator[Result | JazzLogicError]:
    """`finish` of each chart's analysis, or its error. Workers run `finish`, so it must pickle."""
    for chart in charts:
        try:
            yield chart if isinstance(chart, JazzLogicError) else finish(parser.parse(chart, n))
        except JazzLogicError as error:
            yield error
