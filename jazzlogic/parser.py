"""From a chart to its analysis."""

from functools import cache

from jazzlogic import limits, pipelines
from jazzlogic.analysis.result import Analysis
from jazzlogic.charts import Chart, read_string
from jazzlogic.errors import ChartError, JazzLogicError, LimitError, NoParseError, Place
from jazzlogic.files import StrPath
from jazzlogic.models.store import Model
from jazzlogic.solver.grammar import Grammar


class Parser:
    """A grammar, a model and a pipeline, loaded once. It can be shared between threads."""

    def __init__(
        self,
        grammar: Grammar | StrPath | None = None,
        model: Model | StrPath | None = None,
        pipeline: str = "default",
    ) -> None:
        self.grammar = grammar if isinstance(grammar, Grammar) else Grammar(grammar)
        self.model = model if isinstance(model, Model) else Model(model)
        self.pipeline = pipeline
        self._stages = pipelines.build(pipeline, self.grammar, self.model)

    def parse(self, chart: Chart | str, n: int = 1) -> Analysis:
        """The n best readings of a chart, or of chart text."""
        if not 1 <= n <= limits.READINGS:
            raise LimitError(f"the number of readings must be from 1 to {limits.READINGS:,}")
        chart = as_chart(chart)
        readings = self._stages.readings(self.grammar.look_up(chart), n)
        if not readings:
            place = Place(chart.source, tune=chart.title)
            raise NoParseError(f"the pipeline {self.pipeline} finds no reading", place)
        return Analysis(chart, tuple(readings), self.grammar)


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
        raise ChartError("the chart has no chords", Place(chart.source, tune=chart.title))
    if len(chart.chords) > limits.CHORDS:
        problem = f"the chart has more than the limit of {limits.CHORDS:,} chords"
        raise LimitError(problem, Place(chart.source, tune=chart.title))
    return chart


@cache
def _default_parser() -> Parser:
    return Parser()
