"""A chart under a grammar and a model, with all that its queries share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from jazzlogic.analysis.result import Reading
from jazzlogic.charts import Chart
from jazzlogic.errors import QueryError
from jazzlogic.files import StrPath
from jazzlogic.models.reranker import Evidence
from jazzlogic.models.store import Model
from jazzlogic.parser import as_chart
from jazzlogic.pipelines.adaptive import lattice_of
from jazzlogic.pipelines.default import Default
from jazzlogic.solver import bridge
from jazzlogic.solver.chart import Lattice
from jazzlogic.solver.forest import Forest
from jazzlogic.solver.grammar import Grammar, GrammarLike, as_grammar
from jazzlogic.solver.terms import Entry

ModelLike = Model | StrPath | None


class Trait(NamedTuple):
    """Whether an entry has a resolution, and its own logical form."""

    tension: bool
    form: str


class Theory:
    """What a grammar's vocabulary.pl says of its schemata, rules and endings."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.module = grammar.extra("vocabulary")
        descriptions, sharing, round_endings = ask("passage", f"theory({self.module})")
        self.sharing_rules, self.round_endings = frozenset(sharing), frozenset(round_endings)
        self.described: dict[str, set[str]] = defaultdict(set)
        for schema, words in descriptions:
            self.described[words].add(schema)
        self._traits: dict[int, Trait] = {}

    def traits(self, entries: Sequence[Entry]) -> list[Trait]:
        if new := [entry.id for entry in entries if entry.id not in self._traits]:
            rows = ask("passage", f"traits({self.grammar.module},{self.module},{new})")
            self._traits.update(zip(new, map(Trait._make, rows), strict=True))
        return [self._traits[entry.id] for entry in entries]


class Passage:
    """The model is loaded, and the chart parsed, only for a question that needs it."""

    def __init__(self, chart: Chart | str, grammar: GrammarLike, model: ModelLike) -> None:
        self.chart = as_chart(chart)
        self.grammar = as_grammar(grammar)
        self.piece = self.grammar.look_up(self.chart)
        self._model = model

    @property
    def theory(self) -> Theory:
        return _theory(self.grammar)

    @cached_property
    def pipeline(self) -> Default:
        return _pipeline(self.grammar, as_model(self._model))

    @cached_property
    def lattice(self) -> Lattice:
        """Every entry, weighted by the supertagger."""
        return lattice_of(self.pipeline.tagger.marginals(self.piece), 0)

    @cached_property
    def evidence(self) -> Evidence | None:
        """What the pipeline's beam keeps."""
        return self.pipeline.tagger.evidence(self.piece)

    @cached_property
    def best(self) -> Reading | None:
        """The reading that `parse` gives, unless that is not the grammar's."""
        return next(iter(self.top(1)), None)

    def top(self, n: int) -> list[Reading]:
        return [each for each in self.pipeline.readings(self.piece, n) if each.derivation]

    def with_endings(self, forest: Forest) -> Forest:
        """The forest under the chart's own weights, which include one for each ending."""
        weight, root = self.pipeline.reranker.ending_weight, forest.root
        edges = zip(forest.edges, forest.weights, strict=True)
        return forest.reweighted(
            [own + weight(str(step)) if head == root else own for (head, step, _), own in edges]
        )

    def reranked(self, forest: Forest) -> Forest:
        if self.evidence is None or not forest:
            return self.with_endings(forest)
        reranked = self.pipeline.reranker.rerank(replace(self.evidence, forest=forest))
        return self.pipeline.calibration.tempered(reranked)

    def name(self, chord: int) -> str:
        """A chord as a condition names it: by its symbol, unless that comes twice."""
        symbols = [each.symbol for each in self.chart.chords]
        plain = symbols.count(symbols[chord]) == 1 and len(symbols[chord].split()) == 1
        return symbols[chord] if plain and symbols[chord][0].isalpha() else f"chord {chord + 1}"

    def symbols(self, start: int = 0, end: int | None = None) -> str:
        """A stretch of chords, without the middle of a long one."""
        symbols = [chord.symbol for chord in self.chart.chords[start:end]]
        return " ".join(symbols if len(symbols) < 9 else [*symbols[:3], "...", *symbols[-3:]])


def ask(module: str, goal: str, inferences: int = bridge.LOOP_LIMIT) -> Any:
    """Call a predicate of one of the workbench's Prolog files."""
    bridge.consult(Path(__file__).with_name(f"{module}.pl"))
    return bridge.call(f"{module}:{goal}", inferences=inferences)


def unknown(what: str, name: str, known: Iterable[str]) -> QueryError:
    by_case = {each.casefold(): each for each in known}
    close = [by_case[each] for each in get_close_matches(name.casefold(), by_case, 2)]
    advice = f"; did you mean {' or '.join(close)}?" if close else ""
    return QueryError(f"the grammar has no {what} `{name}`{advice}")


def as_model(model: ModelLike) -> Model:
    if model is None:
        return _shipped_model()
    return model if isinstance(model, Model) else Model(model)


_shipped_model = cache(Model)
_theory = lru_cache(maxsize=8)(Theory)
_pipeline = lru_cache(maxsize=8)(Default)
