"""The result objects. They are immutable, compare by value and can be pickled."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

from jazzlogic import views
from jazzlogic.charts.chart import Chart, Key
from jazzlogic.errors import Place
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import Arc, Constituent, Point, constituents
from jazzlogic.solver.terms import Derivation


@dataclass(frozen=True, slots=True)
class Alternative:
    """A chord's likeliest other reading."""

    schema: str
    function: str
    stands_for: int
    confidence: float


@dataclass(frozen=True, slots=True)
class Role:
    """What one chord does in a reading. HMMPath leaves None what it does not know.

    `point` names the point that the chord belongs to, by the index of its first chord, and
    `stands_for` is that point's root. A `modifier` only prolongs its point. `tonic` is the root
    that the chord's cadence ends on, and `resolves_to` names the point that it resolves to.
    `numeral` counts from the local `key`. `confidence` is the probability of this entry over all
    readings.
    """

    schema: str | None
    function: str
    tonic: int | None
    numeral: str
    resolves_to: int | None
    key: Key
    point: int
    stands_for: int
    modifier: Literal["forward", "backward"] | None = None
    confidence: float | None = None
    alternative: Alternative | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    """One analysis of a whole chart. `chords` pairs with the chart's.

    `score` is the natural log of its probability.
    `key` is the main key that it finds.
    """

    source: Literal["grammar", "hmmpath"]
    score: float
    key: Key
    chords: tuple[Role, ...]
    path: tuple[Point, ...]
    logical_form: str | None = None
    dependencies: tuple[Arc, ...] | None = None
    derivation: Derivation | None = field(default=None, repr=False)

    @property
    def probability(self) -> float:
        return math.exp(self.score)

    @property
    def ending(self) -> str | None:
        return self.derivation.ending if self.derivation else None


@dataclass(frozen=True, slots=True)
class Analysis:
    """A chart and its readings, best first. There is at least one."""

    chart: Chart
    readings: tuple[Reading, ...]
    grammar: Grammar = field(repr=False)

    @property
    def best(self) -> Reading:
        return self.readings[0]

    @property
    def title(self) -> str | None:
        return self.chart.title

    @property
    def place(self) -> Place:
        """The chart, as a message names it."""
        return Place(self.chart.source, tune=self.chart.title)

    @property
    def key(self) -> Key:
        """The stated key, else the one that the best reading finds."""
        return self.chart.key or self.best.key

    def trees(self, reading: Reading | None = None) -> tuple[Constituent, ...]:
        """A reading's derivation: one tree, or two under an ending. HMMPath has none."""
        derivation = (reading or self.best).derivation
        if derivation is None:
            return ()
        return constituents(self.grammar, self.grammar.look_up(self.chart), derivation)

    def render(self, format: str = "text", **options: Any) -> str:
        """A view or an export, as `jazzlogic.views.render` makes it."""
        return views.render(self, format, **options)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_svg_(self) -> str:
        """A notebook shows the lead sheet."""
        return self.render("svg")
