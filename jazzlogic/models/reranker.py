"""The default reranker: a log-linear model over every reading in a forest.

Each feature belongs to one edge, so the forest itself is reweighted. No n-best list is cut short,
and a reading's probability and a chord's confidence are exact sums. Whole-piece features come from
the supertagger's marginals elsewhere in the piece.
"""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from jazzlogic.models.key_guess import Guess
from jazzlogic.models.surface import Floats, Surface
from jazzlogic.solver.forest import Forest, Node
from jazzlogic.solver.terms import Piece

Feature = tuple[str | int, ...]
_CHORDS = (1.5, 2.5, 3.5, 4.5, 6.5, 9.5)
_BARS = (0.6, 1.1, 2.1, 4.1, 8.1)
_SHARES = (0.01, 0.1, 0.3)


@dataclass(frozen=True)
class Reranker:
    """`agreement` weighs `Evidence.agreement`, and `weights` pairs with `features`."""

    agreement: float
    features: Sequence[Sequence[Any]]
    weights: Sequence[float]

    @cached_property
    def _table(self) -> dict[Feature, float]:
        return dict(zip(map(tuple, self.features), self.weights, strict=True))

    def rerank(self, evidence: "Evidence") -> Forest:
        weight = self._table.get
        scores = (self.agreement * evidence.agreement() + evidence.forest.weights).tolist()
        for edge, features in enumerate(evidence.features()):
            for feature in features:
                scores[edge] += weight(feature, 0.0)
        return evidence.forest.reweighted(scores)

    def ending_weight(self, ending: str) -> float:
        return self._table.get(("ending", ending), 0.0)


@dataclass(frozen=True)
class Evidence:
    """A forest, with what the supertagger made of its piece."""

    piece: Piece
    surface: Surface
    key: Guess
    marginals: Sequence[Floats]
    familiarity: Floats
    forest: Forest

    def agreement(self) -> Floats:
        """For each lexical edge, how much likelier its entry is wherever its passage comes."""
        agreed = self._agreed_marginals()
        gains = np.zeros(len(self.forest.edges))
        for edge, (head, step, tails) in enumerate(self.forest.edges):
            if not tails and (row := agreed.get(self.forest.nodes[head].start)):
                gains[edge] = math.log(row[int(step)] + 1e-9) - self.forest.weights[edge]
        return gains

    def features(self) -> Iterator[Sequence[Feature]]:
        """For each edge, the features that it has."""
        nodes, words = self.forest.nodes, self.piece.words
        home = (self.key.root + words[0].root) % 12
        onsets = [*self.surface.onset.tolist(), self.surface.end]
        strength = [_strength(onset) for onset in onsets]
        roots, centres = [word.root for word in words], self._centres()

        def bars(node: Node) -> int:
            return bisect(_BARS, onsets[node.end] - onsets[node.start])

        for head, step, tails in self.forest.edges:
            if isinstance(step, int):
                chord, _, category = nodes[head]
                entry = words[chord].entries[step]
                plan = bisect(_SHARES, centres[chord].get((category.root, category.shape), 0.0))
                yield ("entry", category.shape, entry.tag.offset), ("plan", category.shape, plan)
            elif head == self.forest.root:
                last = nodes[tails[-1]]
                degree = (last.category.root - home) % 12
                yield (
                    ("ending", step),
                    ("ending after", step, bisect(_BARS, onsets[-1] / 4)),
                    ("ending tail", step, bars(last)),
                    ("ending chord", step, bisect(_BARS, onsets[-1] - onsets[-2])),
                    ("ending degree", step, degree),
                )
            else:
                left, right = nodes[tails[0]], nodes[tails[1]]
                size, split = right.end - right.start, right.start
                before = bisect(_CHORDS, split - left.start)
                function = right.category.function
                echo = roots[split - size : split] == roots[split : right.end]
                yield (
                    ("split", step, function, strength[split]),
                    ("depth", step, function, before, bisect(_CHORDS, size)),
                    ("span", step, function, bars(left), bars(right)),
                    ("phrase", step, strength[left.start], strength[right.end]),
                    ("degree", step, function, (right.category.root - home) % 12),
                    ("echo", step, function, int(echo), min(size, 3)),
                )

    def _agreed_marginals(self) -> dict[int, list[float]]:
        """The mean marginals of the chords that come again between the same neighbours."""
        words = self.piece.words
        places = defaultdict(list)
        for chord, context in enumerate(
            zip([None, *words], words, [*words[1:], None], strict=False)
        ):
            places[context].append(chord)
        agreed: dict[int, list[float]] = {}
        for chords in places.values():
            if len(chords) > 1:
                total = sum(
                    (self.marginals[chord] for chord in chords[1:]), self.marginals[chords[0]]
                )
                agreed |= dict.fromkeys(chords, (total / len(chords)).tolist())
        return agreed

    def _centres(self) -> list[dict[tuple[int, str], float]]:
        """For each chord, the share of the rest of the piece that each of its categories takes."""
        shares = (self.surface.length / self.surface.length.sum()).tolist()
        own: list[dict[tuple[int, str], float]] = [defaultdict(float) for _ in shares]
        whole: dict[tuple[int, str], float] = defaultdict(float)
        for (head, step, _), weight in zip(self.forest.edges, self.forest.weights, strict=True):
            if isinstance(step, int):
                chord, _, category = self.forest.nodes[head]
                share = shares[chord] * math.exp(weight)
                own[chord][category.root, category.shape] += share
                whole[category.root, category.shape] += share
        return [{name: whole[name] - share for name, share in row.items()} for row in own]


def _strength(onset: float) -> int:
    """How strong a place in the metre is, from 0 within a bar to 3 at a four-bar phrase."""
    return sum(abs(onset - round(onset / size) * size) < 1e-6 for size in (1, 2, 4))
