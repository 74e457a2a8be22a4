"""One reading as a musician would mark it on the page: keys, cadences and where things are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from jazzlogic.analysis.result import Analysis, Reading
from jazzlogic.charts.chart import Key
from jazzlogic.solver.meaning import Arc, expected_mode
from jazzlogic.views.lettering import plain
from jazzlogic.views.spelling import Spelling

_DEGREE = re.compile(r"[b#]*[IViv]+[ø°]?|.*")
_DOUBT = 0.25  # the probability from which a chord's second reading is worth a mark


class Region(NamedTuple):
    key: Key
    chords: range


class Cadence(NamedTuple):
    """The points that lead to one tonic, with that tonic if it sounds, which may be alone."""

    key: Key
    arcs: tuple[Arc, ...]
    chords: range


@dataclass(frozen=True, slots=True)
class Bracket:
    """Chords that resolve one onto the next. Unless it is `closed`, their goal lies elsewhere."""

    first: int
    last: int
    closed: bool
    degrees: tuple[str, ...]
    key: str

    def labels(self) -> Iterator[str]:
        """Ever shorter names for it, from `vi–ii–V–I in Eb` down."""
        count = len(self.degrees)
        for start in range(max(count - 12, 0), max(count - 1, 1)):
            yield f"{'…' * bool(start)}{'–'.join(self.degrees[start:])} in {self.key}"
        if count <= 3:
            yield "–".join(self.degrees)
        yield self.key


def title_of(analysis: Analysis) -> str:
    """The chart's title, or else its file's name, or else nothing."""
    return plain(analysis.title or Path(analysis.chart.source or "").stem)


class Outline:
    def __init__(self, analysis: Analysis, reading: Reading) -> None:
        self.analysis, self.reading = analysis, reading
        self.chart, self.roles = analysis.chart, reading.chords
        self.words = analysis.grammar.look_up(self.chart).words
        self.symbols = [plain(chord.symbol) for chord in self.chart.chords]
        self.spelling = Spelling(self.chart, analysis.key)
        self.unit = "bar" if self.chart.measures else "chord"
        self.points: dict[int, list[int]] = {}
        for index, role in enumerate(self.roles):
            self.points.setdefault(role.point, []).append(index)
        self.arcs = {arc.point: arc for arc in reading.dependencies or ()}

    def number(self, chord: int) -> int:
        """The bar in which a chord starts or, in a chart without bars, its own number."""
        return self.chart.chords[chord].bar or chord + 1

    def span(self, chords: Sequence[int]) -> str:
        """From the first chord's bar to the last's, as in `5–8`."""
        first, last = self.number(chords[0]), self.number(chords[-1])
        return str(first) if first == last else f"{first}–{last}"

    def where(self, *stretches: Sequence[int]) -> str:
        """Such as `bar 5` or `bars 5–8, 13–16`."""
        spans = ", ".join(dict.fromkeys(map(self.span, stretches)))
        return f"{self.unit}{'' if spans.isdigit() else 's'} {spans}"

    def principal(self, point: int) -> int:
        """The chord of a point that the others only prolong."""
        return next((at for at in self.points[point] if not self.roles[at].modifier), point)

    def tension(self, chord: int) -> Arc | None:
        """The arc that leaves a chord, if it is one that asks for a resolution."""
        arc = None if self.roles[chord].modifier else self.arcs.get(self.roles[chord].point)
        return arc if arc and isinstance(arc.label, str) else None

    def is_substitute(self, chord: int) -> bool:
        return self.roles[chord].stands_for != self.words[chord].root

    def is_doubtful(self, chord: int) -> bool:
        role = self.roles[chord]
        rivalled = role.alternative is not None and role.alternative.confidence >= _DOUBT
        return rivalled or (role.confidence is not None and role.confidence < 0.5)

    def numeral(self, chord: int) -> str:
        """With a question mark for a doubt, and the function where no schema is known."""
        role = self.roles[chord]
        function = f" {role.function}" if role.schema is None else ""
        return plain(role.numeral + function) + "?" * self.is_doubtful(chord)

    def goal(self, chord: int) -> str:
        """The tonic that a chord's cadence ends on, whether or not it sounds."""
        cadence = next(cadence for cadence in reversed(self.cadences) if chord in cadence.chords)
        return self.spelling.key(cadence.key)

    @cached_property
    def regions(self) -> list[Region]:
        """The key plan."""
        runs = groupby(range(len(self.roles)), lambda chord: self.roles[chord].key)
        return [Region(key, _covering(list(run))) for key, run in runs]

    @cached_property
    def cadences(self) -> list[Cadence]:
        """They cover the chart, except in a reading without dependencies, which has none."""
        runs: list[list[Arc]] = []
        for arc in self.arcs.values():
            if runs and self._goes_on(runs[-1][-1], arc):
                runs[-1].append(arc)
            else:
                runs.append([arc])
        return [self._cadence(run) for run in runs]

    @cached_property
    def brackets(self) -> list[Bracket]:
        brackets = []
        for cadence in self.cadences:
            start = 0
            for end, arc in enumerate(cadence.arcs, 1):
                if end == len(cadence.arcs) or arc.head != cadence.arcs[end].point:
                    if isinstance(cadence.arcs[start].label, str):
                        brackets.append(self._bracket(cadence.arcs[start:end], cadence.key))
                    start = end
        return brackets

    def _goes_on(self, last: Arc, arc: Arc) -> bool:
        same_goal = self.roles[last.point].tonic == self.roles[arc.point].tonic
        return isinstance(last.label, str) and same_goal

    def _cadence(self, arcs: list[Arc]) -> Cadence:
        last = arcs[-1]
        chords = _covering([arcs[0].point, *self.points[last.point]])
        goal = last.point if isinstance(last.label, int) else last.head
        if goal is None:
            root = self.roles[last.point].tonic or 0
            mode = expected_mode(self.analysis.grammar, self.words[chords.start : chords.stop])
        else:
            root = self.roles[goal].stands_for
            mode = self.words[self.principal(goal)].modes[root]
        return Cadence(Key(root, mode), tuple(arcs), chords)

    def _bracket(self, arcs: Sequence[Arc], key: Key) -> Bracket:
        closed = isinstance(arcs[-1].label, int)
        first = arcs[0].point
        last = arcs[-1].point if closed else self.points[arcs[-1].point][-1]
        chords = [*range(first, last), self.principal(last) if closed else last]
        numerals = (self.words[chord].numerals[key.root] for chord in chords)
        degrees = groupby(_DEGREE.findall(numeral)[0] for numeral in numerals)
        names = tuple(plain(degree) for degree, _ in degrees)
        return Bracket(first, last, closed, names, self.spelling.key(key))


def _covering(chords: Sequence[int]) -> range:
    return range(chords[0], chords[-1] + 1)
