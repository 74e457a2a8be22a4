"""The supertagger: a linear-chain conditional random field over lexical entries.

Its transitions come from the loaded grammar: two entries that cannot be neighbours never are, and
those that can are scored by the rule that joins them and by how far off that join is.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jazzlogic.models.features import HARMONIC, Templates, columns, rows_of
from jazzlogic.models.key_guess import Guess
from jazzlogic.models.resemblance import Translation
from jazzlogic.models.surface import Floats, Ints, Surface
from jazzlogic.solver.grammar import Grammar, Join
from jazzlogic.solver.terms import Piece, Tag

UNJOINABLE = -16.0  # not quite impossible, so that every chart gets probabilities


@dataclass(frozen=True)
class CrfWeights:
    """`emissions` has a row for each feature code and a column for each tag.

    `support` says, from 0 to 1, how widely the corpus shows each feature, and `usage` each tag
    on each quality of chord.
    `joins` is keyed by `join_keys`, and `pairs[rule]` has a row and a column for each tag.
    """

    tags: Sequence[Sequence[Any]]
    templates: Sequence[Sequence[str]]
    codes: Ints
    emissions: NDArray[np.float16]
    support: NDArray[np.float16]
    usage: NDArray[np.float16]
    joins: Mapping[str, float]
    rules: Sequence[str]
    pairs: NDArray[np.float16]


def join_keys(left: str, right: str, interval: int, join: Join) -> tuple[str, ...]:
    """The features of a join between two shapes, from the general to the particular."""
    return join.rule, f"{join.rule} {join.distance}", f"{join.rule} {left} {right} {interval}"


def join_table(grammar: Grammar, tags: Sequence[Tag]) -> Ints:
    """By written interval, left tag and right tag: a place in `grammar.neighbours`, or -1."""
    shapes = {shape: at for at, shape in enumerate(dict.fromkeys(tag.shape for tag in tags))}
    places = np.full((len(shapes), len(shapes), 12), -1)
    for place, (left, right, interval) in enumerate(grammar.neighbours):
        if left in shapes and right in shapes:
            places[shapes[left], shapes[right], interval] = place
    shape = np.array([shapes[tag.shape] for tag in tags])
    offset = np.array([tag.offset for tag in tags])
    heard = (np.arange(12)[:, None, None] + offset - offset[:, None]) % 12
    table: Ints = places[shape[:, None], shape, heard]
    return table


class CrfTagger:
    """Trained weights, fitted to the entries of one grammar."""

    def __init__(self, weights: CrfWeights, grammar: Grammar) -> None:
        if not len(weights.codes) == len(weights.emissions) == len(weights.support):
            raise ValueError("the tagger's tables differ in length")
        self.codes = weights.codes
        self.templates = Templates(weights.templates)
        self.tags = Translation(weights.tags, grammar)
        unseen = np.zeros((1, len(weights.tags)), np.float32)
        self.emissions = np.vstack([weights.emissions, unseen], dtype=np.float32)
        self.support = np.append(weights.support.astype(float), 0)
        self.usage = weights.usage @ self.tags.shares.T
        self.harmonic = [set(template) <= HARMONIC for template in weights.templates]
        self.transitions = list(np.exp(_transitions(weights, grammar, self.tags.shares)))

    def features(self, surface: Surface, key: Guess) -> Ints:
        """For each chord and template, a row of the emission table."""
        return rows_of(self.codes, self.templates.codes(columns(surface, key)))

    def familiarity(self, surface: Surface, rows: Ints, table: Floats) -> Floats:
        """For each chord, from 0 to 1: how well the corpus knows its context, and its reading."""
        context = self.support[rows[:, self.harmonic]].mean(axis=1)
        return np.column_stack([context, (self.usage[surface.quality] * table).sum(axis=1)])

    def marginals(self, piece: Piece, surface: Surface, rows: Ints) -> Floats:
        """For each chord, the probability of each of the grammar's tags."""
        scores = self.emissions[rows].sum(axis=1) @ self.tags.shares.T + np.log(self.tags.factors)
        scores = np.where(self.tags.offered(piece), scores, -1e4)
        local = np.exp(scores - scores.max(axis=1, keepdims=True))
        steps = [self.transitions[step] for step in (np.diff(surface.root) % 12).tolist()]
        forward, backward = local.copy(), np.ones_like(local)
        for at, step in enumerate(steps):
            reached = forward[at] @ step
            forward[at + 1] *= reached / reached.max()
        for at in range(len(steps) - 1, -1, -1):
            reached = steps[at] @ (backward[at + 1] * local[at + 1])
            backward[at] = reached / reached.max()
        joint: Floats = forward * backward
        joint /= joint.sum(axis=1, keepdims=True)
        return joint


def _transitions(weights: CrfWeights, grammar: Grammar, shares: Floats) -> Floats:
    """Scores by written interval, left tag and right tag."""
    table = join_table(grammar, grammar.tags)
    by_join = [
        sum(weights.joins.get(key, 0.0) for key in join_keys(*shapes, join))
        for shapes, join in grammar.neighbours.items()
    ]
    scores: Floats = np.array([*by_join, UNJOINABLE])[table]
    rules = np.array([*(join.rule for join in grammar.neighbours.values()), ""])
    for rule, pairs in zip(weights.rules, weights.pairs, strict=True):
        scores += (rules == rule)[table] * (shares @ pairs @ shares.T)
    return scores
