"""Questions about all the readings of a chart, and not only the best."""

import math
import re
from collections.abc import Iterator, Mapping
from copy import copy
from typing import Literal

from jazzlogic import limits
from jazzlogic.analysis.describe import best_readings
from jazzlogic.analysis.result import Analysis, Reading
from jazzlogic.charts import Chart
from jazzlogic.charts.pitch import NOTE_NAMES, note
from jazzlogic.charts.places import located
from jazzlogic.errors import LimitError, QueryError
from jazzlogic.solver.chart import Beam, Lattice, build_forest, whole_lexicon
from jazzlogic.solver.forest import Forest
from jazzlogic.solver.grammar import GrammarLike
from jazzlogic.solver.meaning import Constituent, constituents
from jazzlogic.workbench import narrowing
from jazzlogic.workbench.conditions import Condition, Resolves
from jazzlogic.workbench.goals import Answer, Goal, Value
from jazzlogic.workbench.passage import ModelLike, Passage
from jazzlogic.workbench.phrasing import read_conditions

SHORT = 8  # chords, up to which a chart of the whole lexicon is cheap

# How many nats below its chord's best an entry is offered, and how much the chart keeps.
_WIDENING = ((7.0, Beam(cell=16, column=48)), (14.0, Beam(cell=32, column=128)))
_NEIGHBOURS = 3  # chords each way from one that a condition changes, which keep all their entries


class Query:
    """The readings of a chart that obey some conditions; at first, all of them.

    A query never changes, and holds nothing open in Prolog. An answer is exact unless it says
    otherwise, and one that would take too long raises LimitError.
    """

    def __init__(
        self, chart: Chart | str, grammar: GrammarLike = None, model: ModelLike = None
    ) -> None:
        self.passage = Passage(chart, grammar, model)
        self.conditions: tuple[Condition, ...] = ()

    def __repr__(self) -> str:
        wheres = "".join(f".where({each.text!r})" for each in self.conditions)
        return f"Query({self.passage.symbols()!r}){wheres}"

    def where(self, *conditions: str | Condition) -> "Query":
        """The readings that also obey these, such as "Db7 is a dominant; Db7 resolves to C"."""
        narrower = copy(self)
        for each in conditions:
            if isinstance(each, Condition):
                narrower.conditions += (each,)
            else:
                with located(file=f"the condition `{each}`"):
                    narrower.conditions += read_conditions(each, self.passage.chart)
        return narrower

    def unconditioned(self) -> "Query":
        """All the readings again."""
        wider = copy(self)
        wider.conditions = ()
        return wider

    def count(self, *, normal_form: bool = True, category: str | None = None) -> int:
        """The number of readings, of all derivations, or of fragments of a category."""
        forest = self._exact(self.lattice(weighted=False), normal_form, category)
        if all(condition.exact for condition in self.conditions):
            return forest.count()
        return sum(1 for _ in capped(self.obeying(forest)))

    def readings(self, *, normal_form: bool = True, beam: bool = False) -> Iterator[Reading]:
        """Each reading as it is asked for, in the chart's order, before reranking.

        Without `normal_form`, every derivation of each. With `beam`, only those in the narrowest
        beam that holds any, which makes a whole tune tractable.
        """
        return self._search(self._attempts(beam), normal_form, rerank=False)

    def best(self) -> Reading | None:
        """The reading that `parse` would give, if it weighed only these. None if there is none.

        A long chart is searched in a widening beam, so its answer may not be the very best.
        """
        if self.passage.best and self.admits(self.passage.best):
            return self.passage.best
        return next(self._search(self._attempts(beam=True), True, rerank=True), None)

    def example(self) -> Reading | None:
        """Any one reading, found the cheapest way."""
        lattice = self.lattice(weighted=False)
        if sum(map(len, lattice)) > 2 * len(lattice) and all(lattice):
            return self.best()
        return next(self.obeying(self._exact(lattice)), None)

    def fragments(self, category: str = "_", *, normal_form: bool = True) -> Iterator[Constituent]:
        """The trees that make one category of all the chords, best first. `_` is any category."""
        forest, passage = self._exact(self.lattice(), normal_form, category), self.passage
        return (
            constituents(passage.grammar, passage.piece, forest.derivation(edges))[0]
            for _, edges in forest.ranked()
        )

    def trees(self, reading: Reading) -> tuple[Constituent, ...]:
        """A reading's derivation: one tree, or the two that its ending joins."""
        return self.analysis(reading).trees()

    def analysis(self, *readings: Reading) -> Analysis:
        """These readings as `parse` would return them, ready for any view."""
        return Analysis(self.passage.chart, readings, self.passage.grammar)

    def solve(
        self, goal: str, values: Mapping[str, Value] | None = None, *, beam: bool = False
    ) -> Iterator[list[Answer]]:
        """For each reading that satisfies a Prolog goal, its answers. `values` bind variables."""
        compiled = Goal(goal, self.passage.grammar, values or {})
        analyses = map(self.analysis, capped(self.readings(beam=beam)))
        return filter(None, map(compiled.answers, analyses))

    def admits(self, reading: Reading) -> bool:
        return all(condition.holds(reading, self.passage) for condition in self.conditions)

    def lattice(self, *, weighted: bool = True) -> Lattice:
        """The entries that the conditions leave."""
        lattice = list(self.passage.lattice if weighted else whole_lexicon(self.passage.piece))
        for condition in self.conditions:
            for chord, row in enumerate(lattice):
                if (allowed := condition.allowed(self.passage, chord)) is not None:
                    lattice[chord] = {at: row[at] for at in allowed if at in row}
        return lattice

    def narrowed(self, forest: Forest) -> Forest:
        """A forest over `lattice`, less what the conditions on a whole tree rule out."""
        for condition in self.conditions:
            forest = condition.narrowed(forest, self.passage)
        return forest

    def obeying(self, forest: Forest) -> Iterator[Reading]:
        """The readings of a narrowed forest that obey every condition, best first."""
        misses = 0
        for reading in best_readings(self.passage.grammar, self.passage.piece, forest):
            if self.admits(reading):
                yield reading
            elif (misses := misses + 1) > limits.READINGS:
                raise _too_many()

    def forest(
        self,
        lattice: Lattice,
        beam: Beam | None = None,
        normal_form: bool = True,
        goal: Literal["piece", "fragment", "all"] = "piece",
    ) -> Forest:
        """The forest before narrowing. With no beam it is complete."""
        if not all(lattice):
            return Forest((), (), ())
        beam = beam or Beam(budget=limits.QUERY_INFERENCES)
        grammar, piece = self.passage.grammar, self.passage.piece
        try:
            return build_forest(grammar, piece, lattice, beam, goal=goal, normal_form=normal_form)
        except LimitError:
            raise LimitError(
                f"the query was stopped at its limit of {beam.budget:,} inferences; "
                "take fewer chords, fix more of their schemata, or list within a beam"
            ) from None

    def _exact(
        self, lattice: Lattice, normal_form: bool = True, category: str | None = None
    ) -> Forest:
        if category is None:
            return self.narrowed(self.forest(lattice, None, normal_form))
        if not all(condition.exact for condition in self.conditions):
            raise QueryError("a form or a path belongs to a whole piece, and not to a fragment")
        forest = self.narrowed(self.forest(lattice, None, normal_form, "fragment"))
        wanted, nodes = _spelt(category), forest.nodes
        return narrowing.topped(
            forest, lambda edge: wanted in ("_", _spelt(nodes[edge.tails[0]].category.text))
        )

    def _search(
        self, attempts: Iterator[tuple[Lattice, Beam | None]], normal_form: bool, rerank: bool
    ) -> Iterator[Reading]:
        """The readings of the first attempt that has any."""
        weigh = self.passage.reranked if rerank else self.passage.with_endings
        for lattice, beam in attempts:
            readings = self.obeying(self.narrowed(weigh(self.forest(lattice, beam, normal_form))))
            if first := next(readings, None):
                yield first
                yield from readings
                return

    def _attempts(self, beam: bool) -> Iterator[tuple[Lattice, Beam | None]]:
        lattice = self.lattice()
        if beam and len(lattice) > SHORT and all(lattice):
            spared = self._disturbed(lattice)
            for depth, narrow in _WIDENING:
                depths = (math.inf if at in spared else depth for at in range(len(lattice)))
                yield list(map(likely, lattice, depths)), narrow
        yield lattice, None

    def _disturbed(self, lattice: Lattice) -> set[int]:
        """The chords where the supertagger, which knows no conditions, is a poor guide."""
        rows = enumerate(zip(lattice, self.passage.lattice, strict=True))
        chords = [at for at, (row, whole) in rows if max(row.values()) < max(whole.values())]
        for each in self.conditions:
            if isinstance(each, Resolves):
                chords += [*range(each.chord, each.target), each.chord, each.target]
        return {at + step for at in chords for step in range(-_NEIGHBOURS, _NEIGHBOURS + 1)}


def likely(row: Mapping[int, float], depth: float) -> dict[int, float]:
    """A chord's entries within `depth` nats of its best."""
    floor = max(row.values()) - depth
    return {at: weight for at, weight in row.items() if weight >= floor}


def capped(readings: Iterator[Reading]) -> Iterator[Reading]:
    for number, reading in enumerate(readings):
        if number == limits.READINGS:
            raise _too_many()
        yield reading


def _too_many() -> LimitError:
    return LimitError(
        f"the query was stopped at its limit of {limits.READINGS:,} readings; add a condition"
    )


def _spelt(category: str) -> str:
    """A category's text without spaces, and with one spelling for each root."""
    text = "".join(category.split())
    return re.sub(r"[A-G][b#]?(?=\^)", lambda root: NOTE_NAMES[note(root[0])], text)
