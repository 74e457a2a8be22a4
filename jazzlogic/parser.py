"""From a chart to its analysis."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from typing import Any, TypeVar

from jazzlogic import limits, paths, pipelines
from jazzlogic.analysis.result import Analysis
from jazzlogic.charts import Chart, read_string
from jazzlogic.errors import (
    ChartError,
    JazzLogicError,
    LimitError,
    ModelError,
    NoParseError,
    Place,
    WorkerError,
)
from jazzlogic.executors import map_on
from jazzlogic.files import StrPath
from jazzlogic.models.store import Model
from jazzlogic.solver.grammar import Grammar, GrammarLike, as_grammar

Result = TypeVar("Result")


class Parser:
    """A grammar, a model and a pipeline, loaded once. Threads can share it, and it pickles."""

    def __init__(
        self,
        grammar: GrammarLike = None,
        model: Model | StrPath | None = None,
        pipeline: str = "default",
    ) -> None:
        self.grammar = as_grammar(grammar)
        self.model = model if isinstance(model, Model) else Model(model)
        self.pipeline = pipeline
        self._stages = _stages(self.grammar, self.model, pipeline)

    def __getstate__(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in ("grammar", "model", "pipeline")}

    @cached_property
    def _stages(self) -> pipelines.Pipeline:
        """After unpickling. A worker gets the same parser with every task, and builds it once."""
        return _recent_stages(self.grammar, self.model, self.pipeline)

    def parse(self, chart: Chart | str, n: int = 1) -> Analysis:
        """The n best readings of a chart, or of chart text."""
        check_readings(n)
        chart = as_chart(chart)
        if n > (most := limits.CHORD_READINGS // len(chart.chords)):
            problem = f"a chart of {len(chart.chords):,} chords has a limit of {most:,} readings"
            raise LimitError(problem, _place(chart))
        readings = self._stages.readings(self.grammar.look_up(chart), n)
        if not readings:
            problem = f"the pipeline {self.pipeline} finds no reading within its beam and budget"
            raise NoParseError(problem, _place(chart))
        return Analysis(chart, tuple(readings), self.grammar)

    def parse_many(
        self,
        charts: Iterable[Chart | str | JazzLogicError],
        n: int = 1,
        executor: Executor | None = None,
        *,
        tasks: int = 32,
    ) -> Iterator[Analysis | JazzLogicError]:
        """Each chart's analysis or its error, lazily and in order.

        The `executor` is given up to `tasks` tasks at a time, each of a few charts.
        """
        check_readings(n)
        if isinstance(charts, str | Chart):
            raise JazzLogicError("give parse_many a collection of charts; parse takes a single one")
        if tasks < 1:
            raise JazzLogicError("the number of tasks must be at least 1")
        work = partial(attempt, self, n, _unchanged)
        if executor is None:
            return map(work, charts)
        return map_on(executor, work, charts, lost, tasks)


def parse(chart: Chart | str, n: int = 1) -> Analysis:
    """The n best readings under the shipped grammar and model."""
    return _default_parser().parse(chart, n)


def as_chart(chart: Chart | str) -> Chart:
    """The chart itself, or the one chart in a text."""
    if isinstance(chart, str):
        chart, *others = read_string(chart)
        if others:
            raise ChartError(f"this holds {len(others) + 1} charts; take them from jazzlogic.read")
    if not isinstance(chart, Chart):
        raise JazzLogicError("give a Chart or chart text; jazzlogic.read gives a file's charts")
    if not chart.chords:
        raise ChartError("the chart has no chords", _place(chart))
    if len(chart.chords) > limits.CHORDS:
        problem = f"the chart has more than the limit of {limits.CHORDS:,} chords"
        raise LimitError(problem, _place(chart))
    return chart


def attempt(
    parser: Parser,
    n: int,
    finish: Callable[[Analysis], Result],
    chart: Chart | str | JazzLogicError,
) -> Result | JazzLogicError:
    """`finish` of a chart's analysis, or else whatever went wrong, so that a batch can go on."""
    if isinstance(chart, JazzLogicError):
        return chart
    try:
        return finish(parser.parse(chart, n))
    except JazzLogicError as error:
        return type(error)(error.message, _place(chart)) if error.place == Place() else error
    except MemoryError:
        return LimitError("there is not enough memory for this chart", _place(chart))
    except Exception as fault:
        return JazzLogicError(f"an unexpected error: {fault!r}", _place(chart))


def lost(chart: Chart | str | JazzLogicError, problem: str) -> JazzLogicError:
    """What stands for a chart whose worker never answered."""
    return chart if isinstance(chart, JazzLogicError) else WorkerError(problem, _place(chart))


def _place(chart: object) -> Place:
    return Place(chart.source, tune=chart.title) if isinstance(chart, Chart) else Place()


def _unchanged(analysis: Analysis) -> Analysis:
    return analysis


def check_readings(n: int) -> None:
    if not 1 <= n <= limits.READINGS:
        raise LimitError(f"the number of readings must be from 1 to {limits.READINGS:,}")


def _stages(grammar: Grammar, model: Model, pipeline: str) -> pipelines.Pipeline:
    """A model from elsewhere may be a sound archive whose arrays do not fit, so it is tried out."""
    try:
        stages = pipelines.build(pipeline, grammar, model)
        if model.name != str(paths.MODEL):
            with suppress(JazzLogicError):  # the grammar's faults are told where they matter
                stages.readings(grammar.look_up(as_chart("C Dm7 G7 C")), 1)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as fault:
        problem = f"this model is damaged: its parts do not fit together ({fault})"
        raise ModelError(problem, Place(model.name)) from fault
    return stages


_recent_stages = lru_cache(maxsize=4)(_stages)


@cache
def _default_parser() -> Parser:
    return Parser()
