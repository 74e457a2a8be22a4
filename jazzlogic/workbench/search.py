"""Finding a structure in the best analyses of many charts."""

from collections.abc import Iterable, Iterator, Mapping

from jazzlogic.batch import analyse_all
from jazzlogic.charts import Chart
from jazzlogic.errors import JazzLogicError, QueryError
from jazzlogic.parser import Parser
from jazzlogic.workbench.goals import Answer, Goal, Value


def search(
    goal: str,
    charts: Iterable[Chart | JazzLogicError],
    values: Mapping[str, Value] | None = None,
    *,
    parser: Parser | None = None,
    jobs: int = 1,
) -> Iterator[Answer | JazzLogicError]:
    """The goal's answers, chart by chart. A bad chart yields its error; a bad goal raises it."""
    parser = parser or Parser()
    compiled = Goal(goal, parser.grammar, values or {})
    return _flattened(analyse_all(parser, charts, compiled.answers, jobs=jobs))


def _flattened(
    results: Iterable[list[Answer] | JazzLogicError],
) -> Iterator[Answer | JazzLogicError]:
    for result in results:
        if isinstance(result, QueryError):
            raise result
        yield from [result] if isinstance(result, JazzLogicError) else result
