"""What changes between two grammars, over suites, charts and annotated songs."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from jazzlogic.analysis.result import Reading
from jazzlogic.charts import Chart, read
from jazzlogic.charts.formats.recognise import format_of_suffix, recognise
from jazzlogic.charts.sources import chart_files
from jazzlogic.corpus import Song, read_corpus
from jazzlogic.corpus.gold import Gold, derive
from jazzlogic.corpus.metrics import Score, score_path
from jazzlogic.errors import CorpusError
from jazzlogic.files import StrPath, read_bytes
from jazzlogic.solver.grammar import Grammar, GrammarLike, as_grammar
from jazzlogic.workbench.conditions import Ending, Is, Resolves, Schemata, Uses
from jazzlogic.workbench.folder import is_suite, tests_of
from jazzlogic.workbench.passage import ModelLike, as_model
from jazzlogic.workbench.query import SHORT, Query
from jazzlogic.workbench.suite import Case, read_suite
from jazzlogic.workbench.verdicts import run_case

Item = Chart | Song | Case
T = TypeVar("T")


class Pair(NamedTuple, Generic[T]):
    old: T
    new: T


@dataclass(frozen=True, slots=True)
class Change:
    """One chart under both grammars.

    `gained` and `lost` are readings that only one grammar derives at all: those among its best,
    and for a short chart also the best with each entry or rule that the other lacks. `readings`
    counts all of a short chart's, and `beam` those that the pipeline weighs. `status` is a suite
    case's. `gold` is the fault of an annotation that does not derive.
    """

    name: str
    chart: Chart = field(repr=False)
    best: Pair[Reading | None] = field(repr=False)
    gained: tuple[Reading, ...] = field(repr=False)
    lost: tuple[Reading, ...] = field(repr=False)
    entries: Pair[int]
    beam: Pair[int]
    readings: Pair[int] | None
    status: Pair[str] | None
    gold: Pair[str | None] | None
    score: Pair[Score] | None

    @property
    def best_changed(self) -> bool:
        return identity(self.best.old) != identity(self.best.new)

    def __bool__(self) -> bool:
        """Whether anything but a measure of ambiguity has changed."""
        pairs = (self.readings, self.status, self.gold)
        differs = any(pair.old != pair.new for pair in pairs if pair)
        return bool(self.gained or self.lost or self.best_changed or differs)


@dataclass(frozen=True, slots=True)
class Comparison:
    """`charts` has every chart compared, changed or not."""

    charts: tuple[Change, ...]

    @property
    def changes(self) -> list[Change]:
        return list(filter(None, self.charts))

    @property
    def score(self) -> Pair[Score] | None:
        """The path score over the annotated songs, against one gold path for both."""
        scores = [chart.score for chart in self.charts if chart.score]
        return Pair(*(sum(side, Score()) for side in zip(*scores, strict=True))) if scores else None

    @property
    def entries_per_chord(self) -> Pair[float]:
        sides = zip(*(chart.entries for chart in self.charts), strict=True)
        return Pair(*(sum(side) / self._chords for side in sides))

    @property
    def branching(self) -> Pair[float]:
        """The factor by which each chord multiplies the readings that the pipeline weighs."""
        sides = zip(*(chart.beam for chart in self.charts), strict=True)
        logs = (sum(math.log(count) for count in side if count) for side in sides)
        return Pair(*(math.exp(log / self._chords) for log in logs))

    @property
    def _chords(self) -> int:
        return sum(len(each.chart.chords) for each in self.charts)


def diff_grammars(
    old: GrammarLike, new: GrammarLike, *inputs: StrPath | Item, model: ModelLike = None, n: int = 3
) -> Comparison:
    """Compare over suites, corpora and charts, or paths to them; by default, `new`'s suites."""
    grammars, loaded = Pair(as_grammar(old), as_grammar(new)), as_model(model)
    items = [item for each in inputs or [tests_of(grammars.new.folder)] for item in _items(each)]
    if not items:
        raise CorpusError("there is no chart to compare")
    return Comparison(tuple(_change(item, grammars, loaded, n) for item in items))


def identity(reading: Reading | None) -> object:
    """What makes a reading the same under two grammars: its schemata and its resolutions."""
    return reading and [(role.schema, role.stands_for, role.resolves_to) for role in reading.chords]


def _items(source: StrPath | Item) -> Iterator[Item]:
    if isinstance(source, Item):
        yield source
        return
    for file in chart_files(Path(source)):
        if is_suite(file):
            yield from read_suite(file).cases
        else:
            yield from read_corpus(file) if _is_corpus(file) else read(file)


def _is_corpus(file: Path) -> bool:
    if format_of_suffix(file.name) == "csv":
        return True
    return recognise(read_bytes(file).decode("utf-8-sig", "replace"), file.name) == "annotation"


def _change(item: Item, grammars: Pair[Grammar], model: ModelLike, n: int) -> Change:
    chart = item if isinstance(item, Chart) else item.chart
    old, new = queries = [Query(chart, grammar, model) for grammar in grammars]
    tops = [query.passage.top(n) for query in queries]
    best = Pair(*(top[0] if top else None for top in tops))
    status = gold = score = None
    if isinstance(item, Case):
        status = Pair[str](*(run_case(item, grammar, model).status for grammar in grammars))
    if isinstance(item, Song) and item.labels:
        gold, score = _against_gold(item, grammars, best)
    return Change(
        chart.title or old.passage.symbols(),
        chart,
        best,
        _only(new, tops[1], old, tops[0]),
        _only(old, tops[0], new, tops[1]),
        Pair(*(sum(len(word.entries) for word in each.passage.piece.words) for each in queries)),
        Pair(*(e.forest.count() if (e := each.passage.evidence) else 0 for each in queries)),
        Pair(old.count(), new.count()) if len(chart.chords) <= SHORT else None,
        status,
        gold,
        score,
    )


def _against_gold(
    song: Song, grammars: Pair[Grammar], best: Pair[Reading | None]
) -> tuple[Pair[str | None], Pair[Score] | None]:
    golds: list[Gold] = []
    faults: list[str | None] = []
    for grammar in grammars:
        try:
            golds.append(derive(grammar, song))
            faults.append(None)
        except CorpusError as error:
            faults.append(error.message)
    if not golds:
        return Pair(*faults), None
    paths = (reading.path if reading else () for reading in best)
    return Pair(*faults), Pair(*(score_path(golds[0].meaning.path, path) for path in paths))


def _only(
    own: Query, top: Sequence[Reading], other: Query, shared: Sequence[Reading]
) -> tuple[Reading, ...]:
    seen, found = list(map(identity, shared)), []
    for reading in [*top, *_novel(own, other)]:
        if identity(reading) not in seen and not _derives(other, reading):
            found.append(reading)
        seen.append(identity(reading))
    return tuple(found)


def _novel(own: Query, other: Query) -> Iterable[Reading]:
    """In a short chart, the best reading with each entry or rule that the other grammar lacks."""
    ours, theirs = own.passage, other.passage
    if len(ours.piece.words) > SHORT:
        return []
    novelties: list[Is | Uses] = [
        Uses(rule, rule) for rule in ours.grammar.rules if rule not in theirs.grammar.rules
    ]
    for at, (word, rival) in enumerate(zip(ours.piece.words, theirs.piece.words, strict=True)):
        known = {entry.tag for entry in rival.entries}
        novelties += [Is("", at, e.tag.schema) for e in word.entries if e.tag not in known]
    return filter(None, (own.where(novelty).best() for novelty in novelties[:4]))


def _derives(query: Query, reading: Reading) -> bool:
    grammar, roles = query.passage.grammar, reading.chords
    names = tuple(str(role.schema) for role in roles)
    if not set(names) <= set(grammar.schemata) or reading.ending not in grammar.endings:
        return False
    targets = [(at, role.resolves_to) for at, role in enumerate(roles)]
    resolutions = [Resolves("", at, target) for at, target in targets if target is not None]
    alike = query.where(Schemata("", names), Ending("", str(reading.ending)), *resolutions)
    return any(identity(each) == identity(reading) for each in alike.readings())
