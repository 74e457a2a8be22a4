"""Comparing a grammar's normal form with all its derivations, on a seeded sample.

Each sample fixes an entry for every chord of a short passage. Under those entries, every reading
that any derivation has must have exactly one derivation in the normal form.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from jazzlogic.charts import Chart
from jazzlogic.errors import SuiteError
from jazzlogic.solver.bridge import atom, listed
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import constituents, interpret
from jazzlogic.solver.terms import Derivation
from jazzlogic.workbench.folder import tests_of
from jazzlogic.workbench.passage import ask
from jazzlogic.workbench.query import Query
from jazzlogic.workbench.suite import read_suite, suite_files

_PASSAGES = (
    "G7 G9 G13 C",
    "G7 F7 G7 F7 C",
    "G7 G9 F7 F9 C",
    "C F Dm C F",
    "Dm7 G7 Dm7 G7 C",
    "C Ebo7 Dm7 Db7 C",
    "C Am D7 Fm G7",
    "Bb F G7 F C",
)
_LONGEST = 6  # chords, in a passage taken from the grammar's suites
_SAMPLES = 24  # for each of the passages above


def normal_form_faults(grammar: Grammar) -> list[list[Any]]:
    """A [text, file, line] for each clause that is to blame, with its shortest example."""
    faults: dict[Hashable, list[Any]] = {}
    for query, entries in sorted(_samples(grammar), key=lambda sample: len(sample[1])):
        for text, *place in _faults(query, entries):
            faults.setdefault(tuple(place), [text, *place])
    return list(faults.values())


def _samples(grammar: Grammar) -> Iterator[tuple[Query, tuple[int, ...]]]:
    random = Random(0)
    passages: list[tuple[Chart | str, int]] = [(chords, _SAMPLES) for chords in _PASSAGES]
    with suppress(SuiteError):  # `grammar test` reports these
        files = suite_files([tests_of(grammar.folder)])
        charts = [case.chart for file in files for case in read_suite(file).cases]
        short = [chart for chart in charts if 3 < len(chart.chords) <= _LONGEST]
        passages += [(chart, 3) for chart in random.sample(short, min(len(short), 12))]
    for chart, count in passages:
        query = Query(chart, grammar)
        forest = query.forest(query.lattice(weighted=False), normal_form=False)
        chosen = {}
        for _ in range(count if forest else 0):
            # A liking for some rules, new each time, brings out the rare ones and their pairs.
            liking: dict[int | str, float] = {rule: 4 * random.random() for rule in grammar.rules}
            weights = [liking.get(edge.step, 0) + random.random() for edge in forest.edges]
            steps = forest.derivation(next(forest.reweighted(weights).ranked())[1]).steps
            chosen[tuple(step for step in steps if isinstance(step, int))] = query
        yield from ((query, entries) for entries in chosen)


def _faults(query: Query, entries: tuple[int, ...]) -> Iterator[list[Any]]:
    grammar, words = query.passage.grammar, query.passage.piece.words
    normal = _readings(query, entries, normal_form=True)
    schemata = (word.entries[at].tag.schema for word, at in zip(words, entries, strict=True))
    example = f"`{query.passage.symbols()}` as `{' '.join(schemata)}`"
    for reading, derivations in _readings(query, entries, normal_form=False).items():
        if reading not in normal:
            place = min((_barred(query, each) for each in derivations), key=len)[:1] or [[]]
            yield [f"the normal form loses a reading of {example}", *place[0]]
        elif len(twins := normal[reading]) > 1:
            rules = [name for name in grammar.rules if any(name in each.steps for each in twins)]
            place = ask("faults", f"place({grammar.module},combine({atom(rules[-1])},_,_,_))")
            trees = " and ".join(_bracketed(query, each) for each in twins[:2])
            yield [f"the normal form repeats a reading of {example}: {trees}", *place]


def _readings(
    query: Query, entries: tuple[int, ...], normal_form: bool
) -> dict[Hashable, list[Derivation]]:
    forest = query.forest([{entry: 0.0} for entry in entries], normal_form=normal_form)
    readings = defaultdict(list)
    for _, edges in islice(forest.ranked(), 2000):
        derivation = forest.derivation(edges)
        meaning = interpret(query.passage.grammar, query.passage.piece, derivation)
        readings[frozenset(meaning.dependencies)].append(derivation)
    return dict(readings.items())


def _barred(query: Query, derivation: Derivation) -> list[Any]:
    """The places of the clauses that keep a derivation out of the normal form."""
    grammar = query.passage.grammar
    children = [
        f"redundant({atom(node.rule)},{side},"
        f"child({atom(child.rule) if child.children else 'lexicon'},"
        f"{'later' if child.start else 'first'}))"
        for tree in constituents(grammar, query.passage.piece, derivation)
        for node in tree.walk()
        for side, child in zip(("left", "right"), node.children, strict=False)
    ]
    places: list[Any] = ask("faults", f"barred({grammar.module},{listed(children)})")
    return places


def _bracketed(query: Query, derivation: Derivation) -> str:
    symbols, stack = (chord.symbol for chord in query.passage.chart.chords), []
    for step in derivation.steps:
        if isinstance(step, int):
            stack.append(next(symbols))
        else:
            stack[-2:] = [f"{step}({stack[-2]}, {stack[-1]})"]
    return " ".join(stack)
