"""Ong's reranker: a linear model over the n-grams of a reading's dependency graph.

Ong takes coordinates in songs that all stand in C. Here they count from the reading's last tonic,
so the model does not know the key.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from jazzlogic.solver.forest import Forest
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import Meaning, interpret
from jazzlogic.solver.terms import Derivation, Piece


@dataclass(frozen=True, slots=True)
class Candidate:
    """One of the parser's n best. `score` is its log-probability under the PCCG."""

    score: float
    derivation: Derivation
    meaning: Meaning
    features: Counter[str]


@dataclass(frozen=True)
class Perceptron:
    """It reranks the `n_best` readings. The parser's score is a feature, with the weight 1."""

    n_best: int
    weights: Mapping[str, float]

    def score(self, candidate: Candidate) -> float:
        features = candidate.features.items()
        return candidate.score + sum(self.weights.get(name, 0) * count for name, count in features)


def candidates(grammar: Grammar, piece: Piece, forest: Forest, n: int) -> Iterator[Candidate]:
    for score, edges in islice(forest.ranked(), n):
        derivation = forest.derivation(edges)
        meaning = interpret(grammar, piece, derivation)
        yield Candidate(score, derivation, meaning, Counter(_grams(piece, derivation, meaning)))


def _grams(piece: Piece, derivation: Derivation, meaning: Meaning) -> Iterator[str]:
    """Each point alone, with its head, and with its head's head, under each of its names."""
    heads = {arc.point: arc.head for arc in meaning.dependencies}
    names = dict(_names(piece, derivation, meaning))
    for point, grams in names.items():
        yield from grams
        head = heads[point]
        for _ in range(2):
            above = ["root"] * len(grams) if head is None else names[head]
            grams = [f"{gram} > {name}" for gram, name in zip(grams, above, strict=True)]
            yield from grams
            if head is None:
                break
            head = heads[head]


def _names(
    piece: Piece, derivation: Derivation, meaning: Meaning
) -> Iterator[tuple[int, list[str]]]:
    """A point goes by its position, its coordinates, their pitch class, its function and schema."""
    owned = zip(meaning.owners, derivation.entries(piece), strict=True)
    entries = {point: entry for point, entry in owned if not entry.modifier}
    tonics = [cadence.points[-1] for cadence in meaning.cadences if cadence.goal == "point"]
    home = (tonics or meaning.path)[-1]
    for chord, x, y, function in meaning.path:
        place = f"<{x - home.x},{y - home.y}>"
        degree = f"+{(entries[chord].category.root - entries[home.chord].category.root) % 12}"
        schema = entries[chord].tag.schema
        singles = [f"#{chord}", place, degree, function, schema]
        yield chord, [*singles, f"{place} {function}", f"{degree} {function}", f"{degree} {schema}"]
