"""The PCCG: Hockenmaier and Steedman's generative model of derivations.

A node picks its expansion, then its head and the head's sister, all relative to its own root; that
part is the chart's scorer. A leaf picks an entry of its category, and then a chord type.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from jazzlogic.models.resemblance import Translation
from jazzlogic.models.surface import Floats, Surface
from jazzlogic.solver.forest import Forest
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Piece
from jazzlogic.solver.weights import Event, Scorer

UNSEEN_ENDING = 0.05  # a corpus has closed endings only, and real charts do not


@dataclass(frozen=True)
class PccgCounts:
    """`leaves[type, tag]` is the probability of a tag and a chord type, given the tag's shape.

    `counts` pairs with `events`, and `endings` has each ending's share of the songs.
    """

    tags: Sequence[Sequence[Any]]
    leaves: Floats
    events: Sequence[Event]
    counts: Sequence[int]
    strength: float
    endings: Mapping[str, float]


class Pccg:
    """Trained counts, fitted to the entries of one grammar."""

    def __init__(self, counts: PccgCounts, grammar: Grammar) -> None:
        self.endings = counts.endings
        self.scorer = Scorer(
            grammar, zip(counts.events, counts.counts, strict=True), counts.strength
        )
        self.tags = Translation(counts.tags, grammar)
        is_leaf = self.scorer.weights(("leaf", tag.shape) for tag in grammar.tags)
        self.leaves = np.log(counts.leaves @ self.tags.shares.T * self.tags.factors) + is_leaf

    def lexical_weights(self, piece: Piece, surface: Surface) -> list[Floats]:
        """For each chord, the log-probability of each of its word's entries as a leaf."""
        return self.tags.by_entry(piece, self.leaves[surface.type])

    def with_endings(self, forest: Forest) -> Forest:
        """The chart's forest, with the probability of each way to start a derivation."""
        weights = list(forest.weights)
        for at, (head, ending, tails) in enumerate(forest.edges):
            if head == forest.root:
                first, *others = (forest.nodes[tail].category.shape for tail in tails)
                parts = self.scorer.weights(
                    [("top", first), *(("node", shape) for shape in others)]
                )
                share = max(self.endings.get(str(ending), 0), UNSEEN_ENDING)
                weights[at] = math.log(share) + sum(parts)
        return forest.reweighted(weights)
