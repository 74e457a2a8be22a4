"""Every reading of a lattice, by trying every rule at every split. It owes nothing to the chart.

The grammar is asked only which categories combine and which make a piece. Who resolves to whom is
worked out here, so the grammar's semantics is checked too.
"""

from collections import defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

from jazzlogic.solver import bridge
from jazzlogic.solver.bridge import atom, listed
from jazzlogic.solver.meaning import interpret


class Reading(NamedTuple):
    """An entry for each chord, and (tension, resolution) for each that is resolved."""

    choices: tuple
    arcs: frozenset
    ending: str


class Part(NamedTuple):
    """`first` is the first chord that is no modifier, and `waiting` are the unresolved ones."""

    choices: tuple
    first: int | None
    waiting: frozenset
    arcs: frozenset


def all_readings(grammar, piece, lattice):
    length = len(lattice)
    spans = defaultdict(lambda: defaultdict(set))
    for chord, (word, row) in enumerate(zip(piece.words, lattice, strict=True)):
        for choice in row:
            entry = word.entries[choice]
            tension = not entry.modifier and entry.tag.function != "T"
            waiting = frozenset([chord] if tension else [])
            part = Part((choice,), None if entry.modifier else chord, waiting, frozenset())
            spans[chord, chord + 1][entry.category.term].add(part)

    def splits(start, end):
        for middle in range(start + 1, end):
            yield from product(spans[start, middle].items(), spans[middle, end].items())

    for end in range(2, length + 1):
        for start in range(end - 2, -1, -1):
            for (left, lefts), (right, rights) in splits(start, end):
                for rule, result in combinations(grammar.module, left, right):
                    parts = (joined(rule, *pair) for pair in product(lefts, rights))
                    spans[start, end][result].update(parts)

    readings = set()
    for category, parts in spans[0, length].items():
        for ending in endings(grammar.module, category):
            readings.update(Reading(part.choices, part.arcs, ending) for part in parts)
    for (left, lefts), (right, rights) in splits(0, length):
        for ending in endings(grammar.module, left, right):
            for body, tail in product(lefts, rights):
                arcs = body.arcs | tail.arcs
                if ending == "turnaround":
                    arcs |= {(chord, body.first) for chord in tail.waiting}
                readings.add(Reading(body.choices + tail.choices, arcs, ending))
    return readings


def joined(rule, left, right):
    arcs, waiting = left.arcs | right.arcs, left.waiting | right.waiting
    if rule.startswith("forward") and right.first is not None:
        arcs, waiting = arcs | {(chord, right.first) for chord in left.waiting}, right.waiting
    first = right.first if left.first is None else left.first
    return Part(left.choices + right.choices, first, waiting, arcs)


@cache
def combinations(module, left, right):
    return answers(module, f"combine(Name, ({left}):_, ({right}):_, Result:_)")


@cache
def endings(module, *categories):
    signs = listed(f"({category}):_" for category in categories)
    return [name for name, _ in answers(module, f"ending(Name, {signs}, _)")]


def answers(module, goal):
    """Name and Result as text, for each solution of a goal written with the grammar's operators."""
    read = f"term_string(N-R-G, {atom('Name-Result-' + goal)}, [module({module})])"
    return bridge.call(f"findall([A,B], ({read}, {module}:G, atom_string(N,A), term_string(R,B)))")


def chart_readings(grammar, piece, forest):
    """The forest's derivations in the same terms, best first, each with its score."""
    for score, edges in forest.ranked():
        derivation = forest.derivation(edges)
        meaning = interpret(grammar, piece, derivation)
        pairs = enumerate(zip(derivation.entries(piece), meaning.owners, strict=True))
        own = {point: chord for chord, (entry, point) in pairs if not entry.modifier}
        arcs = {(own[at], own[head]) for at, head, _ in meaning.dependencies if head is not None}
        choices = tuple(step for step in derivation.steps if isinstance(step, int))
        yield score, Reading(choices, frozenset(arcs), derivation.ending)
